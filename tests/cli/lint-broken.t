## A syntax error costs only the block that has it, and nothing follows from it.
$ short() { tfhush lint --format compact "$@" | sed 's/\. .* \[/ [/'; }
$ mkdir root; cd root; cat > sound.tf <<'END'
> resource "aws_instance" "sound" {
>   tags = { Name = var.name, Size = local.size, Id = terraform_data.lost[0].id }
>   lifecycle { ignore_changes = [tags.Name] }
> }
> END
$ cat > main.tf <<'END'
> resource "terraform_data" "before" { inputs = 1 }
>
> variable "name" {
>   default = [1, 2
> }
>
> locals {
>   size = = 1
> }
>
> resource "terraform_data" "lost" {
>   count = 1
>   lifecycle {
>     ignore_changes = [input]
>
> resource "aws_instance" "after" {
>   lifecycle {
>     replace_triggered_by = [terraform_data.lost]
>     ignore_changes       = ["ami"]
>   }
> }
> END
$ short
main.tf:1:38: error: Unsupported argument [unsupported-argument]
main.tf:5:1: error: Unclosed bracket [syntax]
main.tf:8:10: error: Missing value [syntax]
main.tf:19:29: warning: Path is written as a string [quoted-path]
sound.tf:3:33: warning: Map key written after a dot [map-key-by-dot]
$ tfhush validate --format compact | grep -vc '\[syntax\]'
0
[1]

## Only the sound file is fixed.
$ cp main.tf main.before; tfhush lint --fix --unsafe-fixes | tail -1; cmp main.tf main.before
Made 1 fix in 1 file. 3 errors, 1 warning left.

## A brace too many, an open string or heredoc, a damaged header, CRLF, and a broken JSON file.
$ rest='resource "terraform_data" "rest" { inputs = 1 }'
$ try() { printf "$1\n$rest\n" > main.tf; short | grep -v sound.tf; }
$ try 'resource "aws_subnet" "a" {\n  }\n  vpc_id = "a"\n}'
main.tf:4:1: error: Extra closing brace [syntax]
main.tf:5:36: error: Unsupported argument [unsupported-argument]
$ try 'output "a" {\n  value = "open\n}'
main.tf:2:16: error: Unclosed string [syntax]
main.tf:4:36: error: Unsupported argument [unsupported-argument]
$ try 'output "a" {\r\n  value = <<EOT\r\n  open\r\n}\r'
main.tf:5:36: error: Unsupported argument [unsupported-argument]
main.tf:6:1: error: Unclosed heredoc [syntax]
$ try 'output "b" { value = 1 }\nresource "aws_subnet" "a {\n  vpc_id = "a"\n}'
main.tf:2:27: error: Unclosed string [syntax]
main.tf:5:36: error: Unsupported argument [unsupported-argument]
$ echo '{"variable": {' > more.tf.json; try ''; rm more.tf.json sound.tf
main.tf:2:36: error: Unsupported argument [unsupported-argument]
more.tf.json:2:1: error: JSON ends too early [syntax]

## A lost version constraint, override or module block makes no false finding elsewhere.
$ printf 'terraform {\n  required_providers {\n    aws = { source = "acme/aws" \n' > versions.tf
$ echo 'resource "aws_instance" "a" { flavour = 1 }' > main.tf; short; rm versions.tf
versions.tf:4:1: error: Unclosed bracket [syntax]
$ echo 'resource "aws_subnet" "a" {}' > main.tf; echo 'resource "aws_subnet" "a" { vpc_id = }' > override.tf; short; rm override.tf
override.tf:1:38: error: Missing value [syntax]
$ mkdir child; printf 'variable "a" { sensitive = true }\noutput "a" { value = var.a }\n' > child/main.tf
$ printf 'module "child" {\n  source = "./child"\n  a =\n}\n' > main.tf; short -r
main.tf:3:6: error: Missing value [syntax]

## Nor are a broken module's callers blamed.
$ printf 'module "child" {\n  source = "./child"\n  a = 1\n}\noutput "b" { value = module.child.b }\n' > main.tf
$ printf 'variable "a" {\noutput "b" { value = ( }\n' > child/main.tf; short
child/main.tf:2:24: error: Missing value [syntax]
