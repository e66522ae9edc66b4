## The tree, in source order.
$ cat > main.tf <<'EOF'
> resource "aws_instance" "web" {
>   count = var.on ? 1 : 0
>   lifecycle { ignore_changes = [tags["Name"]] }
>   name = "web-${join("-", local.parts...)}"
> }
> EOF
$ tfhush parse main.tf
file "main.tf" @1:1
  block "resource" @1:1
    label "aws_instance" @1:10
    label "web" @1:25
    attribute "count" @2:3
      conditional @2:11
        traversal "var" @2:11
          name "on" @2:14
        number "1" @2:20
        number "0" @2:24
    block "lifecycle" @3:3
      attribute "ignore_changes" @3:15
        tuple @3:32
          traversal "tags" @3:33
            index @3:37
              string "Name" @3:38
    attribute "name" @4:3
      template @4:10
        string "web-" @4:11
        call "join" @4:17
          string "-" @4:22
          expansion @4:27
            traversal "local" @4:27
              name "parts" @4:32
$ echo 'a = -1' | tfhush parse --format json -
{"format_version":"1.0","valid":true,"error_count":0,"warning_count":0,"notice_count":0,"diagnostics":[],"files":[{"kind":"file","text":"<stdin>","start":0,"end":7,"children":[{"kind":"attribute","text":"a","start":0,"end":6,"children":[{"kind":"unary","text":"-","start":4,"end":6,"children":[{"kind":"number","text":"1","start":5,"end":6,"children":[]}]}]}]}]}
$ tfhush parse --check main.tf

## A byte order mark, CRLF and a missing final newline change nothing.
$ tfhush parse main.tf > clean; mkdir windows
$ { printf '\357\273\277'; sed 's/$/\r/' main.tf | head -c -2; } > windows/main.tf
$ (cd windows && tfhush parse main.tf) | diff - clean

## One run reports each mistake, with its cause.
$ cat > broken.tf <<'EOF'
> locals {
>   a = “x”
>   b = [
>     "one"
>     "two"
>   ]
> 	c = "C:\Users"
> }
> EOF
$ tfhush parse --check broken.tf missing.tf
error: Cannot read file
  = missing.tf: No such file or directory.

error: Smart quotes
 --> broken.tf:2:7
2 |   a = (sensitive)
  |       ^^^^^^^^^^^
  = These curly quotes come from a word processor or a web page. Write straight double quotes (").

error: Missing comma
 --> broken.tf:5:5
5 |     (sensitive)
  |     ^^^^^^^^^^^
  = A comma is due before this, or else the "]" that closes the "[" on line 3.

error: Invalid escape
 --> broken.tf:7:9
7 |     c = (sensitive)
  |         ^^^^^^^^^^^
  = The escapes are \n, \r, \t, \", \\, \uNNNN and \UNNNNNNNN. Write \\ for a backslash, as in a Windows path or a regular expression.
[1]
$ printf 'a = 1 2' | tfhush parse --check --format json -
{"format_version":"1.0","valid":false,"error_count":1,"warning_count":0,"notice_count":0,"diagnostics":[{"severity":"error","summary":"Extra text after a value","detail":"An argument ends with its line. Text needs double quotes around it, and \\\" for a quote inside it.","range":{"filename":"<stdin>","start":{"line":1,"column":7,"byte":6},"end":{"line":1,"column":8,"byte":7}}}]}
[1]

## The indentation tells which brace is missing.
$ printf 'resource "a" "b" {\n  tags = {\n    k = 1\n}\n' | tfhush parse --check -
error: Unclosed block
 --> <stdin>:1:18
1 | resource "a" "b" {
  |                  ^
  = This "{" has no "}" to close it. By the indentation, the one that is missing belongs to the "{" on line 2.
[1]
$ printf 'a = <<EOT\ntext\nEOT' | tfhush parse --check -
error: Unclosed heredoc
 --> <stdin>:3:4
3 | EOT
  |    ^
  = The heredoc that starts on line 1 needs a line break after its closing marker.
[1]
$ printf '{\n  "locals": {\n    "a": 1\n    "b": 2\n  },\n  "output": {}\n}\n' > comma.tf.json
$ tfhush parse --check comma.tf.json
error: Missing comma
 --> comma.tf.json:5:4
5 |   },
  |    ^
  = A comma is due before line 4, column 5, in the object that has just ended.
[1]

## No secret shows, in an error or in the tree.
$ printf 'variable "p" {\n  default = "hunter2" x\n  sensitive = true\n}\n' > secret.tf
$ printf 'p = hunter2 x\nhunter2 = 1\nhunter2 = 2\n' > bad.tfvars
$ tfhush parse --check secret.tf bad.tfvars
error: Extra text after a value
 --> bad.tfvars:1:13
  = An argument ends with its line. Text needs double quotes around it, and \" for a quote inside it.

error: Argument set twice
 --> bad.tfvars:3:1
  = This name is already set on line 2. Keep one of the two.

error: Extra text after a value
 --> secret.tf:2:23
2 |   default = (sensitive)
  |             ^^^^^^^^^^^
  = An argument ends with its line. Text needs double quotes around it, and \" for a quote inside it.
[1]
$ echo 'p = ["hunter2"]' > good.tfvars
$ echo 'p = sensitive("hunter2")' | tfhush parse good.tfvars -
file "good.tfvars" @1:1
  attribute "p" @1:1
    sensitive @1:5
file "<stdin>" @1:1
  attribute "p" @1:1
    call "sensitive" @1:5
      sensitive @1:15
$ tfhush parse --show-sensitive good.tfvars
file "good.tfvars" @1:1
  attribute "p" @1:1
    tuple @1:5
      string "hunter2" @1:6

## Names and lines stay text in a terminal and a CI log.
$ printf '::error::\033[2J ##[error]\n' > ::warning::.tf
$ tfhush parse --check ::warning::.tf
error: Missing argument or block
 --> ::warning::.tf:1:1
1 | ::error::\u001b[2J \u0023#[error]
  | ^^
  = An argument (name = value) or a block (name { ... }) is due here.
[1]

## A long line is cut around the caret.
$ { printf 'a = ['; seq -s, 100000 | tr -d '\n'; printf ' x,'; seq -s, 100000; } > long.tf
$ tfhush parse --check long.tf
error: Missing comma
 --> long.tf:1:588901
1 | ...,99988,99989,99990,99991,99992,99993,99994,99995,99996,99997,99998,99999,100000 x,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36...
  |                                                                                    ^
  = A comma is due before this, or else the "]" that closes the "[" on line 1.
[1]

## The limits have names.
$ { printf 'a = '; yes 'b ? 1 : ' | head -n 100000 | tr -d '\n'; echo 1; } > deep.tf
$ tfhush parse --check deep.tf | tail -n 1
  = Blocks, brackets, templates and conditionals may go 1000 levels deep, and this passes that limit. Move parts of it into locals.
$ yes 'a = = 1' | head -n 1000 | tfhush parse --check - | tail -n 5
error: Too many syntax errors
  --> <stdin>:51:5
51 | a = = 1
   |     ^
   = Only the first 50 are shown.
$ truncate -s 65M huge.tf; tfhush parse huge.tf
error: File too large
  = huge.tf is larger than the limit of 64 MiB.
[1]

## A template in a label is one error, and the block goes on.
$ printf 'resource "terraform_data" "a${var.x}" {\n  input = 1\n}\n' > label.tf
$ tfhush parse label.tf 2>&1 | grep '^error'
error: Template in a block label
