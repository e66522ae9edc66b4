## Each source of values beats the one before it.
$ actions() { tfhush plan --json --state none.json "$@" | python3 "$TOP/tests/cli/actions.py"; }
$ echo '{"version": 4}' >none.json
$ echo 'variable "v" { default = "default" }
> output "v" { value = var.v }' >main.tf
$ actions
create output.v "default"
$ export TF_VAR_v=environment TF_VAR_undeclared=1; actions
create output.v "environment"
$ echo 'v = "tfvars"' >terraform.tfvars; actions
create output.v "tfvars"
$ echo '{"v": "${json}"}' >terraform.tfvars.json; actions
create output.v "${json}"
$ echo '{"v": "a.auto"}' >a.auto.tfvars.json; actions
create output.v "a.auto"
$ printf '\357\273\277v = "b.auto"\r\n' >b.auto.tfvars; actions
create output.v "b.auto"
$ echo 'v = "file"' >given.tfvars; actions -var v=option -var-file=given.tfvars
create output.v "file"
$ actions -var-file given.tfvars -var v=a=b
create output.v "a=b"
$ rm ./*.tfvars*; unset TF_VAR_v

## Text is an expression only for a type that is written and not primitive.
$ echo 'variable "untyped" {}
> variable "any" { type = any }
> variable "list" { type = list(number) }
> variable "number" { type = number }
> output "v" { value = [var.untyped, var.any, var.list, var.number] }' >main.tf
$ export TF_VAR_untyped='[1]' TF_VAR_any='[1]' TF_VAR_list='["1"]' TF_VAR_number=1; actions
create output.v ["[1]", [1], [1], 1]

## No message quotes a value.
$ fail() { tfhush plan --state none.json "$@"; }
$ fail --var number=s3cret
error: Invalid value for a variable
 --> --var number:1:1
  = This value does not suit var.number: a number is required, and this string is none.
[1]
$ TF_VAR_any=s3cret fail
error: Invalid value for a variable
 --> TF_VAR_any:1:1
  = What is given for var.any is not a constant such as "text", [1, 2] or { a = 1 }. Text needs its quotes, and references and functions cannot be used here.
[1]
$ fail --var 'list=["s3cret'
error: Invalid value for a variable
 --> --var list:1:9
  = What is given for var.list is not a constant such as "text", [1, 2] or { a = 1 }. Text needs its quotes, and references and functions cannot be used here.
[1]
$ fail --var "untyped=$(printf 's3cret\377')"
error: Invalid value for a variable
 --> --var untyped:1:1
  = What is given for var.untyped is not UTF-8.
[1]
$ fail --var s3cret
error: Invalid option
  = --var takes NAME=VALUE, with no blank before the equals sign.
[1]
$ fail --var numbr=s3cret
error: Value for an undeclared variable
  = --var sets "numbr", but the root module has no such variable. Did you mean "number"?
[1]
$ echo 'any = s3cret.word' >bad.tfvars; fail --var-file bad.tfvars
error: Invalid value for a variable
 --> bad.tfvars:1:7
  = What is given for var.any is not a constant such as "text", [1, 2] or { a = 1 }. Text needs its quotes, and references and functions cannot be used here.
[1]
$ echo 'any = s3cret word' >bad.tfvars; fail --var-file bad.tfvars
error: Extra text after a value
 --> bad.tfvars:1:14
  = An argument ends with its line. Text needs double quotes around it, and \" for a quote inside it.
[1]
$ echo 'variable "any" { default = "s3cret" }' >bad.tfvars; fail --var-file bad.tfvars
error: Block in a variable file
 --> bad.tfvars:1:1
  = A variable file holds only lines of the form name = value.
[1]
$ printf 'lsit = "s3cret"\nother = 1\n' >extra.tfvars; fail --var-file extra.tfvars >/dev/null
warning: Value for an undeclared variable
 --> extra.tfvars:1:1
  = The root module has no variable "lsit", so its value is not used. Did you mean "list"? The same goes for 1 more in this file.
$ unset TF_VAR_any; fail
error: No value for a required variable
 --> main.tf:2:1
2 | variable "any" { type = any }
  | ^^^^^^^^^^^^^^
  = var.any has no default. Set it with --var, --var-file, a terraform.tfvars file or TF_VAR_any.
[1]
