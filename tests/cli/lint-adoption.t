## Switching lint on in a repository that has a past.
$ short() { tfhush lint --format compact "$@" | sed 's/\. .* \[/ [/'; }
$ commit() { git add -A; git -c user.name=t -c user.email=t@example.com commit -qm "$1"; }
$ git init -q -b main repo; cd repo; mkdir -p modules/db live/prod examples/a
$ cat > modules/db/main.tf <<'END'
> variable "size" {}
> resource "aws_instance" "old" {
>   tags = { Name = "a" }
>   lifecycle {
>     ignore_changes = [tags.Name]
>   }
> }
> END
$ cat > live/prod/main.tf <<'END'
> module "db" {
>   source = "../../modules/db"
>   size   = 1
> }
> module "vpc" { source = "acme/vpc/aws" }
> module "dns" { source = "acme/dns/aws" }
> resource "terraform_data" "frozen" {
>   lifecycle { ignore_changes = all }
> }
> END
$ echo 'output "a" { value = var.nope }' > examples/a/main.tf; commit first

## Notices are summed up, unless they are asked for or fail the run.
$ tfhush lint live/prod
warning[map-key-by-dot]: Map key written after a dot
 --> modules/db/main.tf:5:23
5 |     ignore_changes = [tags.Name]
  |                       ^^^^^^^^^
  = tags is a map of string, and here only a string in brackets matches a map's key. Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Write tags["Name"]

notice[ignore-all]: Every argument is ignored (live/prod/main.tf:8)
notice[module-not-installed]: Module is not installed (2 in 1 file)

1 warning, 3 notices. 1 fix may change the plan, and waits for --fix --unsafe-fixes. --verbose lists notices.
[2]
$ tfhush lint live/prod --verbose | grep -c '^notice'
3
$ tfhush lint live/prod --fail-on notice | grep -c '^notice'
3
$ tfhush lint live/prod --json | jq .notice_count
3

## --since passes over old findings, though they move down, to another file, or with their folder.
$ tfhush lint --since HEAD
No new findings. 5 older findings are not shown.
$ sed -i '1i # A comment\n' modules/db/main.tf; tfhush lint --since HEAD
No new findings. 5 older findings are not shown.
$ sed -n '/^resource/,$p' modules/db/main.tf > modules/db/instance.tf; sed -i '/^resource/,$d' modules/db/main.tf
$ git mv examples/a examples/b; tfhush lint --since HEAD
No new findings. 5 older findings are not shown.
$ commit moved

## The same fault in a new block is new, even above the old one and when that is mended.
$ sed 's/"old"/"new"/' modules/db/instance.tf > modules/db/a.tf; short --since HEAD
modules/db/a.tf:4:23: warning: Map key written after a dot [map-key-by-dot]
$ sed -i 's/tags.Name/tags["Name"]/' modules/db/instance.tf; short --since HEAD
modules/db/a.tf:4:23: warning: Map key written after a dot [map-key-by-dot]
$ git checkout -q .; tfhush lint --since HEAD --fix --unsafe-fixes; git status --short
Made 1 fix in 1 file. Nothing is left. 5 older findings are not shown.
?? modules/db/a.tf
$ rm modules/db/a.tf

## A renamed variable breaks its caller. A branch stands for the merge base.
$ git checkout -qb rename; sed -i 's/"size"/"disk"/' modules/db/main.tf; short --since HEAD
live/prod/main.tf:1:1: error: Missing required argument [missing-argument]
live/prod/main.tf:3:3: error: Unsupported argument [unsupported-argument]
$ commit rename; tfhush validate --since main --format compact | cut -c1-60
live/prod/main.tf:1:1: error: Missing required argument. "di
live/prod/main.tf:3:3: error: Unsupported argument. The modu
$ git checkout -q main

## A path that the revision lacks does not make the others' findings new.
$ mkdir fresh; echo 'output "a" { value = local.nope }' > fresh/main.tf; short --since HEAD fresh modules/db/main.tf; rm -r fresh
fresh/main.tf:1:22: error: Undeclared local value [undeclared]
$ tfhush lint --since nowhere
error: Unknown revision
  = Git knows no commit, branch or tag "nowhere" here. "git branch --all" lists the branches, and "git fetch" brings new ones.
[1]

## --exclude and the rules file take the patterns of .gitignore.
$ short -r --exclude examples --exclude 'live/*/main.tf'
modules/db/instance.tf:4:23: warning: Map key written after a dot [map-key-by-dot]
$ short -r --exclude '**/db' --exclude /live/ --exclude ./b
examples/b/main.tf:1:22: error: Undeclared variable [undeclared]
$ (cd live; short -r .. --exclude ../modules --exclude 'pro?')
../examples/b/main.tf:1:22: error: Undeclared variable [undeclared]
$ echo 'lint { exclude = ["examples/**", "*.tf.json", "live"] }' > .tfhush.hcl; short -r
modules/db/instance.tf:4:23: warning: Map key written after a dot [map-key-by-dot]
$ short examples/b; tfhush validate -r --exclude modules
error: No configuration files
  = There is no .tf, .tf.json or .tofu file in or below "." that is not excluded.
[1]
$ echo 'lint { exclude = "examples" }' > .tfhush.hcl; tfhush lint -r
error: Invalid value
 --> .tfhush.hcl:1:18
1 | lint { exclude = "examples" }
  |                  ^^^^^^^^^^
  = "exclude" takes a list of patterns, such as ["examples/"].
[1]

## Validation's findings have rules too.
$ echo 'lint { undeclared = "warning" }' > .tfhush.hcl; short examples/b
examples/b/main.tf:1:22: warning: Undeclared variable [undeclared]
$ echo 'lint { undeclared = "off" }' > .tfhush.hcl; tfhush lint examples/b; rm .tfhush.hcl
No findings.
$ sed -i '1i # tfhush-ignore: undeclared' examples/b/main.tf; tfhush lint examples/b; git checkout -q .
No findings.
$ tfhush lint -r --json "$TOP/testdata/conformance/validate" | jq -r '.diagnostics[].rule' | sort -u > ids
$ for id in $(cat ids); do tfhush lint --explain "$id" | head -1; done | grep -c '^### ' | cmp - <(wc -l < ids); grep -x syntax ids
syntax

## What Terragrunt may generate is a notice, in the modules that it runs and in no other.
$ for name in exact computed included own other remote; do mkdir -p tg/$name; cp examples/b/main.tf tg/$name; done
$ echo 'resource "terraform_data" "a" { inputs = 1 }' >> tg/exact/main.tf
$ unit() { mkdir -p live/$1; echo "terraform { source = \"$2\" }" > live/$1/${3:-terragrunt.hcl}; }
$ unit a ../../tg//exact; unit b '${get_repo_root()}/tg/computed'; unit c ../../../tg/included common.hcl
$ unit d 'git::https://example.com/x.git//tg/remote?ref=v1'; touch tg/own/terragrunt.hcl
$ short -r tg
tg/computed/main.tf:1:22: notice: Undeclared variable [terragrunt-generated]
tg/exact/main.tf:1:22: notice: Undeclared variable [terragrunt-generated]
tg/exact/main.tf:2:33: error: Unsupported argument [unsupported-argument]
tg/included/main.tf:1:22: notice: Undeclared variable [terragrunt-generated]
tg/other/main.tf:1:22: error: Undeclared variable [undeclared]
tg/own/main.tf:1:22: notice: Undeclared variable [terragrunt-generated]
tg/remote/main.tf:1:22: error: Undeclared variable [undeclared]
$ (cd tg/computed; tfhush validate --verbose)
notice[terragrunt-generated]: Undeclared variable
 --> main.tf:1:22
1 | output "a" { value = var.nope }
  |                      ^^^^^^^^
  = This module does not declare var.nope. Terragrunt runs this module, and may generate it.
Valid: 1 module checked, 1 notice.

## Formats, colour and wrapping.
$ tfhush lint --format compact modules/db
modules/db/instance.tf:4:23: warning: Map key written after a dot. tags is a map of string, and here only a string in brackets matches a map's key. Terraform accepts the entry, and it ignores nothing. Write tags["Name"]. [map-key-by-dot]
[2]
$ tfhush lint --format junit live/prod
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="tfhush" tests="4" failures="1" errors="0" skipped="3">
    <testcase name="module-not-installed at live/prod/main.tf:5:1" classname="live/prod/main.tf" file="live/prod/main.tf" line="5">
      <skipped message="Module is not installed">Module is not installed. There is no copy in .terraform, so the inputs of module.vpc and of other calls with its source are not checked, and their outputs are unknown. &#34;terraform get&#34; installs it.</skipped>
    </testcase>
    <testcase name="module-not-installed at live/prod/main.tf:6:1" classname="live/prod/main.tf" file="live/prod/main.tf" line="6">
      <skipped message="Module is not installed">Module is not installed. There is no copy in .terraform, so the inputs of module.dns and of other calls with its source are not checked, and their outputs are unknown. &#34;terraform get&#34; installs it.</skipped>
    </testcase>
    <testcase name="ignore-all at live/prod/main.tf:8:32" classname="live/prod/main.tf" file="live/prod/main.tf" line="8">
      <skipped message="Every argument is ignored">Every argument is ignored. Once terraform_data.frozen exists, no edit of its arguments is applied.</skipped>
    </testcase>
    <testcase name="map-key-by-dot at modules/db/instance.tf:4:23" classname="modules/db/instance.tf" file="modules/db/instance.tf" line="4">
      <failure message="Map key written after a dot" type="warning">Map key written after a dot. tags is a map of string, and here only a string in brackets matches a map's key. Terraform accepts the entry, and it ignores nothing. Write tags[&#34;Name&#34;].</failure>
    </testcase>
  </testsuite>
</testsuites>
[2]
$ mkdir '::a<b'; echo 'output "a" { value = 1 }' > '::a<b/main.tf'; tfhush lint --format junit '::a<b'
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="tfhush" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="No findings" classname="tfhush"/>
  </testsuite>
</testsuites>
$ cp examples/b/main.tf '::a<b'; short '::a<b'; tfhush lint --format junit '::a<b' | python3 -c 'import sys, xml.dom.minidom as x; print(x.parse(sys.stdin).getElementsByTagName("testcase")[0].getAttribute("name"))'
./::a<b/main.tf:1:22: error: Undeclared variable [undeclared]
undeclared at ::a<b/main.tf:1:22
$ NO_COLOR=1 tfhush lint --color always examples/b | head -1 | cat -v
^[[1m^[[31merror[undeclared]^[[0m^[[1m: Undeclared variable^[[0m
$ tfhush lint --color always -no-color examples/b | head -1 | cat -v
error[undeclared]: Undeclared variable
$ tfhush lint --color yes
error: Invalid option
  = --color takes always, never or auto.
[1]
$ COLUMNS=50 tfhush lint modules/db
warning[map-key-by-dot]: Map key written after a dot
 --> modules/db/instance.tf:4:23
4 |     ignore_changes = [tags.Name]
  |                       ^^^^^^^^^
  = tags is a map of string, and here only a
  = string in brackets matches a map's key.
  = Terraform accepts the entry, and it ignores
  = nothing.
  = unsafe fix: Write tags["Name"]

1 warning. 1 fix may change the plan, and waits
for --fix --unsafe-fixes.
[2]
