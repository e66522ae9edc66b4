## Input that is far too deep, long or self-referring gets a clear error or the right answer, in a
## gigabyte of address space. A sanitizer needs more than that to start, so it runs with no cap.
$ if (ulimit -v 1000000; tfhush --version) >/dev/null 2>&1; then ulimit -v 1000000; fi 2>/dev/null
$ repeat() { yes -- "$1" | head -n "$2" | tr -d '\n'; }
$ run() { tfhush "$@" > out 2>&1; echo "status $?: $(grep -m 1 -e '^error' out || tail -n 1 out | cut -c 1-60)"; }
$ module() { rm -rf m && mkdir m && cat > m/main.tf; }
$ value() { { printf 'output "o" {\n  value = '; cat; printf '\n}\n'; } | module; run plan m; }

## Nesting.
$ { repeat '[' 100000; repeat ']' 100000; } | value
status 1: error[syntax]: Nested too deeply
$ { repeat '(' 100000; echo 1; repeat ')' 100000; } | value
status 1: error[syntax]: Nested too deeply
$ { repeat '"${' 100000; printf 1; repeat '}"' 100000; } | value
status 1: error[syntax]: Nested too deeply
$ { printf '"'; repeat '%{if true}' 100000; repeat '%{endif}' 100000; printf '"'; } | value
status 1: error[syntax]: Nested too deeply
$ { repeat '!' 100000; printf true; } | value
status 1: error[syntax]: Nested too deeply
$ { repeat '3 - 1 + ' 50000; printf 1; } | tfhush eval -
100001
$ { repeat 'false || ' 100000; printf '[][0] || true'; } | tfhush eval -
true
$ { printf 'jsondecode("'; repeat '[' 100000; repeat ']' 100000; printf '")'; } | value
status 1: error: Invalid argument to jsondecode
$ { printf 'yamldecode("'; repeat '[' 100000; repeat ']' 100000; printf '")'; } | value
status 1: error: Invalid argument to yamldecode
$ { printf 'resource "terraform_data" "a" {\n'; yes 'a {' | head -n 100000; } | module; run validate m
status 1: error[syntax]: Nested too deeply
$ { repeat '[' 100000; repeat ']' 100000; } > deep.json
$ module < /dev/null && cp deep.json m/x.tf.json && run validate m
status 1: error[syntax]: Nested too deeply
$ module < /dev/null && { printf '{"version": 4, "outputs": {"o": {"value": '; cat deep.json; echo '}}}'; } > m/terraform.tfstate && run plan m
status 1: error: Nested too deeply
$ { printf '{"format_version": "1.2", "variables": {"v": {"value": '; cat deep.json; echo '}}}'; } > plan.json && run review plan.json
status 1: error: Nested too deeply
$ { echo 'locals {'; seq 5000 | awk '{ print "v" $1 " = [local.v" $1 + 1 "]" }'; echo 'v5001 = 1'; echo '}'; } | module; run validate m
status 1: error[validate]: Value nested too deeply

## Size.
$ echo 'resource "terraform_data" "a" { count = 1e9 }' | module; run plan m
status 1: error: Too many instances
$ printf 'module "a" {\n source = "./c"\n count = 2000\n}\n' | module; mkdir m/c; echo 'resource "terraform_data" "a" { count = 2000 }' > m/c/main.tf; run plan m
status 1: error: Too many instances
$ printf 1e999999999 | value
status 1: error: Number out of range
$ printf 'setproduct(setproduct(range(1000), range(1000)), range(1000))' | value
status 1: error: Value too large
$ printf '[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]' | value
status 1: error: Value too large
$ doubling() { { echo 'locals {'; seq 40 | awk -v form="$1" '{ line = form; gsub(/@/, "local.v" $1 + 1, line); print "v" $1 " = " line }'; echo 'v41 = "ab"'; echo '}'; echo 'output "o" { value = local.v1 }'; } | module; run plan m; }
$ doubling '"${@}${@}"'
status 1: error: Value too large
$ doubling '[@, @]'
status 1: error: Value too large
$ module <<'END'
> locals { n = range(1000) }
> resource "unknown_thing" "a" {
>   dynamic "a" {
>     for_each = local.n
>     content {
>       dynamic "b" {
>         for_each = local.n
>         content {
>           dynamic "c" {
>             for_each = local.n
>             content { x = 1 }
>           }
>         }
>       }
>     }
>   }
> }
> END
$ run validate m
status 1: error[validate]: Value too large
$ module < /dev/null && truncate -s 65M m/big.tf && tfhush validate m | grep '^ *='
  = m/big.tf is larger than the limit of 64 MiB.
$ module < /dev/null && truncate -s 3G m/terraform.tfstate && tfhush plan m 2>&1 | grep '^ *='
  = m/terraform.tfstate is larger than the limit of 2 GiB.

## Things that hold themselves, or each call the next twice.
$ echo 'module "a" { source = "./" }' | module; run validate m
status 1: error[validate]: Module calls never end
$ printf 'templatefile("t", {})' | value > /dev/null; echo '${templatefile("t", {})}' > m/t; run plan m
status 1: error: Invalid argument to templatefile
$ for i in $(seq 40); do mkdir -p tree/$i; printf 'module "%s" { source = "../%s" }\n' a $((i + 1)) b $((i + 1)) > tree/$i/main.tf; done; mkdir tree/41
$ run validate tree/1
status 0: Valid: 41 modules checked.
$ run plan tree/1
status 1: error: Too many module calls

## A pattern that backtracks, and YAML that multiplies.
$ { printf 'regex("^(a+)+$", "'; repeat a 5000; printf 'b")'; } | value
status 1: error: Failed call to regex
$ { echo 'yamldecode(<<Y'; echo 'a0: &a0 [x, x]'; seq 40 | awk '{ print "a" $1 ": &a" $1 " [*a" $1 - 1 ", *a" $1 - 1 "]" }'; printf 'Y\n)'; } | value
status 1: error: Value too large

## Files that are no text.
$ module < /dev/null && mkfifo m/x.tf && tfhush validate m | grep '^ *='
  = m/x.tf: Not a regular file.
$ module < /dev/null && mkdir m/x.tf && run validate m
status 0: Valid: 1 module checked.
$ module < /dev/null && mkfifo m/terraform.tfvars m/terraform.tfstate && run plan m
status 1: error: Cannot read file
$ printf 'file("/dev/zero")' | value
status 1: error: Invalid argument to file
$ printf 'locals {\n  a = 1\0\n}\n' | module; run validate m
status 1: error[syntax]: NUL byte
$ head -c 100000 /dev/zero | module; run validate m
status 1: error[syntax]: NUL byte

## A fix that cannot be written whole leaves the file as it was.
$ { yes '# padding' | head -n 500; printf 'resource "terraform_data" "a" {\n  lifecycle { ignore_changes = ["input"] }\n}\n'; } | module
$ cp m/main.tf before.tf; (ulimit -f 2; run lint m --fix); cmp before.tf m/main.tf; ls m
status 1: error: Cannot save a fix
main.tf
