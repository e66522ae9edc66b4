## Text is as `terraform console` prints it.
$ tfhush eval '{ name = "a${1 + 1}", ports = toset([443, 80]), none = tostring(null), id = uuid() }'
{
  "id" = (known after apply)
  "name" = "a2"
  "none" = tostring(null)
  "ports" = toset([
    80,
    443,
  ])
}

$ tfhush eval '["one\ntwo", "::warning::x\n", "\u001b[2J$${x}"]'
[
  <<-EOT
  one
  two
  EOT,
  "::warning::x\n",
  "\u001b[2J$${x}",
]

## Numbers are exact.
$ tfhush eval '[0.1 + 0.2, 9223372036854775807 + 1, 5.5 % 2, 0 * -1]' --format json
{"value":[0.3,9223372036854775808,1.5,-0],"type":["tuple",["number","number","number","number"]],"unknown":false,"sensitive":false,"ephemeral":false,"unsure":false,"diagnostics":[]}

## An expression may come from standard input, or start with a dash.
$ printf '<<-EOT\n  %%{ for x in [1, 2] }${x}%%{ endfor }\n  EOT\n' | tfhush eval - --format json
{"value":"12\n","type":"string","unknown":false,"sensitive":false,"ephemeral":false,"unsure":false,"diagnostics":[]}

$ tfhush eval -- -1
-1

## Sensitive parts are masked, and the JSON holds neither their values nor their keys.
$ tfhush eval '{ user = "me", password = sensitive("hunter2") }'
{
  "password" = (sensitive value)
  "user" = "me"
}

$ tfhush eval '{ (sensitive("hunter2")) = 1 }' --format json
{"value":null,"type":"dynamic","unknown":false,"sensitive":true,"ephemeral":false,"unsure":false,"diagnostics":[]}

$ tfhush eval '[sensitive("hunter2")]' --show-sensitive --format json
{"value":["hunter2"],"type":["tuple",["string"]],"unknown":false,"sensitive":true,"ephemeral":false,"unsure":false,"diagnostics":[]}

$ tfhush eval '{ a = 1 }[sensitive("hunter2")]'
error: No such attribute
 --> <expression>:1:10
1 | { a = 1 }[sensitive((sensitive))]
  |          ^^^^^^^^^^^^^^^^^^^^^^^^
  = This object has no attribute (sensitive value).
[1]

$ tfhush eval '[for key in sensitive(["hunter2"]) : {}[key]]'
error: No such attribute
 --> <expression>:1:40
1 | [for key in sensitive((sensitive)) : {}[key]]
  |                                        ^^^^^
  = The details are left out, because they could show part of a sensitive value.
[1]

## Errors name their place and cause.
$ tfhush eval '{ name = 1 }.nmae'
error: No such attribute
 --> <expression>:1:13
1 | { name = 1 }.nmae
  |             ^^^^^
  = This object has no attribute "nmae". Did you mean "name"?
[1]

$ tfhush eval 'true ? { a = [1] } : { a = "x" }'
error: Results of different types
 --> <expression>:1:8
1 | true ? { a = [1] } : { a = "x" }
  |        ^^^^^^^^^^^^^^^^^^^^^^^^^
  = Both results must convert to one type, but at ["a"] they have the types tuple and string.
[1]

$ tfhush eval '{ for x in ["a", "a"] : x => 1 }'
error: Repeated key
 --> <expression>:1:25
1 | { for x in ["a", "a"] : x => 1 }
  |                         ^
  = Two elements give the key "a". To collect their values, write ... after the value.
[1]

$ tfhush eval 'try(var.region, "none")'
error: Unknown name
 --> <expression>:1:5
1 | try(var.region, "none")
  |     ^^^^^^^^^^
  = Nothing here is called "var". To refer to what a module declares, give --dir.
[1]

$ tfhush eval 1 --var region=x
error: No module
  = --var needs --dir.
[1]

## Limits are errors that try() does not hide.
$ tfhush eval 1e999999999
error: Number out of range
 --> <expression>:1:1
1 | 1e999999999
  | ^^^^^^^^^^^
  = The limit for an exponent is 100000, either way.
[1]

$ python3 -c 'print("try(" + "[for x in [1] : " + "[for x in [[x, x]] : " * 40 + "x" + "]" * 41 + ", 0)")' |
> tfhush eval - 2>&1 | grep -E 'error|limit'
error: Value too large
  = Written out in full, it would pass the limit of 256 MiB.

$ tfhush eval '[for r in [range(1000)] : [for a in r : [for b in r : [for c in r : c if false]]]]' 2>&1 |
> grep -E 'error|limit'
error: Expression takes too long
  = The limit for one expression is 50 million steps.

## What a filter builds does not count against them.
$ tfhush eval '[for r in [range(1000)] : length([for a in r : [for b in r : b if "${a}-${b}-${a}-${b}" == "1-2-1-2"]])]'
[
  1000,
]

## With --dir, references mean what they do in a plan of that module.
$ mkdir app && cat > app/main.tf <<'EOF'
> variable "service" { type = object({ name = string, port = optional(number, 80) }) }
> variable "token" {
>   default   = "hunter2"
>   ephemeral = true
> }
> variable "unset" {}
> locals { url = "http://${var.service.name}:${var.service.port}" }
> EOF

$ tfhush eval --dir app --var 'service={ name = "web" }' --show-sensitive '[local.url, var.token, var.unset]'
[
  "http://web:80",
  (ephemeral value),
  (known after apply),
]

$ tfhush eval --dir app --show-sensitive --format json 'var.token'
{"value":null,"type":"string","unknown":false,"sensitive":false,"ephemeral":true,"unsure":false,"diagnostics":[]}

$ tfhush eval --dir app 'try(local.uri, "")'
error: Undeclared local value
 --> <expression>:1:5
1 | try(local.uri, "")
  |     ^^^^^^^^^
  = This module does not declare local.uri. Did you mean "local.url"?
[1]

## Escapes in a type that is written in JSON do not make its later names look quoted.
$ mkdir escaped; printf '%s' '{"variable":{"v":{"default":{},"type":"object({a=optional(string,\"\"),bb=optional(string,\"x\"),c=optional(bool),d=optional(string,\"y\"),e=optional(bool)})"}}}' > escaped/main.tf.json
$ tfhush eval --dir escaped var.v.d 2>/dev/null
"y"

## What each round of a loop builds and drops does not add up to the limit on memory.
$ tfhush eval '[for m in [{ for p in setproduct(range(55), range(55)) : join("-", p) => 1 }] : [for k, v in m : keys(m)[index(keys(m), k)]] == keys(m)][0]'
true

## JSON output is often logged, so what would act in a log is escaped in it.
$ tfhush eval --format json '{ "\u202e" = "##[error]\u009b" }' | cut -d , -f 1-3
{"value":{"\u202e":"\u0023#[error]\u009b"},"type":["object",{"\u202e":"string"}]

## A range ends where a secret starts, so it does not give the secret's length.
$ ends() { grep -o '"start":.*"byte":[0-9]*'; }
$ tfhush eval --format json '1 + sensitive("hunter2")' | ends
"start":{"line":1,"column":5,"byte":4},"end":{"line":1,"column":15,"byte":14
$ mkdir typed; echo 'variable "p" { type = number }' > typed/main.tf; echo 'p = "hunter2"' > typed/terraform.tfvars
$ tfhush eval --format json --dir typed var.p | ends
"start":{"line":1,"column":5,"byte":4},"end":{"line":1,"column":5,"byte":4

## Objects in a set are ordered by their text as Terraform quotes it, escapes included.
$ tfhush eval '[for o in toset([{ a = "\n" }, { a = "A" }, { a = "é" }, { a = "\u0001" }, { a = "b" }]) : o.a]' --json | jq -c .value
["A","\n","\u0001","b","é"]
