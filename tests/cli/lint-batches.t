## `lint -r` loads a large tree in batches and parts. Folders that are named are loaded all at once.
## Both must find the same.
$ same() { tfhush lint --verbose -r > batches; tfhush lint --verbose $(find . -name '*.tf' | sed 's,/[^/]*$,,' | sort -u) > whole; diff whole batches; tfhush lint -r --format compact | sed 's/\. .* \[/ [/'; }
$ big() { mkdir -p "$1"; yes '# This line makes the module large enough to have a part of its own.' | head -n 12000 > "$1/big.tf"; }
$ call() { printf 'module "%s" {\n  source = "%s"\n  %s\n}\n' "$2" "$3" "${4:-}" >> "$1/main.tf"; }
$ mkdir -p tree/shared; cd tree; for root in a b c d z; do big $root; done
$ cat > shared/main.tf <<'END'
> variable "stamp" { default = "" }
> resource "aws_db_instance" "db" {
>   instance_class = "db.t3.micro"
>   password       = lower("hunter2-hunter2", "x")
>   tags           = { Stamp = var.stamp }
> }
> END

## Three parts share a module. Its fault is reported once, with its secret masked. The last part
## passes it a value that differs on every run.
$ call a db ../shared; call b db ../shared; call c db ../shared 'stamp = timestamp()'
$ same; grep -c hunter2 batches
shared/main.tf:4:3: notice: Secret has a write-only twin [write-only-twin]
shared/main.tf:4:20: error: Too many arguments [invalid-expression]
shared/main.tf:5:3: warning: Value differs on every run [perpetual-diff]
0
[1]

## A source has one notice, at the first root that calls it, whichever batch is done first.
$ for root in b d z; do call $root vpc acme/vpc/aws; done
$ same | grep installed
b/main.tf:5:1: notice: Module is not installed [module-not-installed]

## A call that the text does not give away joins two batches.
$ echo 'variable "needed" {}' > z/main.tf; call d z '\u002e./z'
$ same | grep -v shared
b/main.tf:5:1: notice: Module is not installed [module-not-installed]
d/main.tf:5:1: error: Missing required argument [missing-argument]

## So does a computed one.
$ printf 'variable "to" {\n  const   = true\n  default = "z"\n}\n' > d/main.tf; call d z '../${var.to}'
$ same | grep -v shared
b/main.tf:5:1: notice: Module is not installed [module-not-installed]
d/main.tf:5:1: error: Missing required argument [missing-argument]

## A hidden call leads from one part to the root of another.
$ rm d/main.tf; call c a '\u002e./a' 'unknown = 1'
$ same | grep -v shared
b/main.tf:5:1: notice: Module is not installed [module-not-installed]
c/main.tf:7:3: error: Unsupported argument [unsupported-argument]

## What looks like a call is none, so the module is a root after all.
$ printf '/*\n  source = "../z"\n*/\n' | tee a/note.tf > b/note.tf; rm c/main.tf
$ printf 'output "o" {\n  value = sensitive("x")\n}\n' > z/main.tf
$ same | grep -v shared
b/main.tf:5:1: notice: Module is not installed [module-not-installed]
z/main.tf:1:1: error: Output holds a sensitive value [validate]

## A finding in a file that is no module's outlives its part.
$ rm a/note.tf b/note.tf z/main.tf; echo 'provider "x" {' > a/.terraform.lock.hcl
$ same | grep -v shared
a/.terraform.lock.hcl:1:14: error: Unclosed block [validate]
b/main.tf:5:1: notice: Module is not installed [module-not-installed]
