## Which roots `diff -r` reports, and where its base comes from.
$ . "$TOP/tests/cli/diff.sh"
$ put() { mkdir -p "$(dirname "$1")"; printf '%s\n' "${@:2}" > "$1"; }
$ call() { printf 'module "%s" { source = "%s" }' "$1" "$2"; }
$ put modules/inner/main.tf 'resource "terraform_data" "a" { input = "one" }'
$ put modules/outer/main.tf "$(call inner ../inner)"
$ put live/a/main.tf "$(call outer ../../modules/outer)"
$ put live/b/main.tf "$(call inner ../../modules/inner)"
$ put live/c/main.tf "# $(call inner ../../modules/inner)" 'variable "x" { default = 0 }' 'resource "terraform_data" "c" { input = var.x }'
$ put live/d/main.tf 'resource "terraform_data" "d" { input = file("../../shared/motd.txt") }'
$ put shared/motd.txt one; put shared/other.txt one; put README.md one
$ put shared/linked.hcl 'resource "terraform_data" "e" { input = "one" }'
$ mkdir live/e; ln -s ../../shared/linked.hcl live/e/main.tf
$ put live/c/terraform.tfvars 'x = "one"'; put live/c/envs/prod.tfvars 'x = "one"'; put common.tfvars 'x = "one"'
$ commit
$ roots() { sed -i s/one/two/ "$1"; shift; tfhush diff -r "$@" | grep '^Root\|^Against'; git checkout -q .; }
$ tfhush diff -r
Against HEAD: the edit reaches no root module.
$ roots modules/inner/main.tf
Root live/a: 1 to update.
Root live/b: 1 to update.
Against HEAD: 2 to update in 2 roots.
$ roots modules/inner/main.tf live/b
Root live/b: 1 to update.
Against HEAD: 1 to update.
$ roots modules/inner/main.tf --exclude live/a
Root live/b: 1 to update.
Against HEAD: 1 to update.
$ roots shared/motd.txt
Root live/d: 1 to update.
Against HEAD: 1 to update.
$ roots shared/linked.hcl
Root live/e: 1 to update.
Against HEAD: 1 to update.
$ roots shared/other.txt
Against HEAD: the edit reaches no root module.
$ roots README.md
Against HEAD: the edit reaches no root module.
$ roots live/c/terraform.tfvars
Root live/c: 1 to update.
Against HEAD: 1 to update.
$ roots live/c/envs/prod.tfvars
Root live/c with live/c/envs/prod.tfvars: 1 to update.
Against HEAD: 1 to update.
$ roots common.tfvars --var-file common.tfvars 2>/dev/null
Root live/c: 1 to update.
Against HEAD: 1 to update.

## A root that is reached is listed even if nothing changes.
$ echo '# A comment.' >> modules/outer/main.tf; tfhush diff -r --json | jq -c '.roots[] | [.path, .resource_changes]'; git checkout -q .
["live/a",[]]

## A side that does not load stops only its own root. Only the working tree's fault is an error.
$ echo 'broken {' >> live/a/main.tf; sed -i s/one/two/ modules/inner/main.tf
$ tfhush diff -r 2>&1 | grep '^error\|^Root\|^Against'; tfhush diff -r >/dev/null 2>&1
error[syntax]: Unclosed block
Root live/b: 1 to update.
Root live/a: The working tree does not load.
Against HEAD: 1 to update in 1 root; 1 root could not be compared.
[1]
$ commit; git checkout -q HEAD~ -- .
$ tfhush diff -r 2>&1 | grep -A1 '^warning\|^Root\|^Against' | grep '[a-z]'; tfhush diff -r >/dev/null 2>&1
warning: The base does not load
  = Nothing can be said of "live/a". Before the edit, it had this error at live/a/main.tf:2: Unclosed block.
Root live/b: 1 to update.
Root live/a: The base does not load, so there is nothing to compare it with.
Against HEAD: 1 to update in 1 root; 1 root could not be compared.
$ git reset -q --hard HEAD~

## A module that is deleted breaks its callers.
$ rm -r modules/outer; tfhush diff -r 2>&1 | grep '^error\|^Root\|^Against'; git checkout -q .
error: Module folder is missing
Root live/a: The working tree does not load.
Against HEAD: 1 root could not be compared.

## A new root, before `git add`, and a deleted one.
$ put live/f/main.tf 'resource "terraform_data" "f" {}'; rm -r live/d
$ tfhush diff -r 2>&1 | grep -A1 '^warning\|^Root' | grep '[a-z]'; rm -r live/f; git checkout -q .
warning: Root module is deleted
  = "live/d" is gone, so no plan will destroy what it made. Destroy that first, unless its state has moved.
Root live/f (new): 1 to create.

## For a branch, the base is the merge base: what has landed there since is no part of the edit.
$ git switch -qc feature; sed -i s/one/two/ shared/motd.txt; commit
$ git switch -q main; sed -i s/one/two/ modules/inner/main.tf; commit; git switch -q feature
$ tfhush diff -r --base main | grep '^Root\|^Against'
Root live/d: 1 to update.
Against main: 1 to update.
$ tfhush --chdir live/d diff --base main | tail -1
Against main: 1 to update.

## A file that git ignores is the same on both sides.
$ echo '*.auto.tfvars' > .gitignore; put live/c/mine.auto.tfvars 'x = "mine"'; tfhush diff live/c | tail -1; rm live/c/mine.*
Against HEAD: no changes.

## --from takes a copy of the path, or of the working folder.
$ mkdir ../copy; git archive main~ | tar -xC ../copy
$ tfhush diff -r --from ../copy | grep '^Root\|^Against'
Root live/d: 1 to update.
Against ../copy: 1 to update.
$ tfhush diff --from ../copy live/d | tail -1
Against ../copy: 1 to update.
$ tfhush diff --from ../copy/live/d live/d | tail -1
Against ../copy/live/d: 1 to update.
$ tfhush diff --from ../copy/live/a live/a | tail -1
Against ../copy/live/a: no changes.

## Each error names the cure.
$ tfhush diff --base nowhere live/a
error: Unknown revision
  = Git knows no commit, branch or tag "nowhere" here. "git branch --all" lists the branches, and "git fetch" brings new ones.
[1]
$ git clone -q --depth 1 "file://$PWD" ../shallow; tfhush --chdir ../shallow diff -r --base HEAD~1
error: Clone is too shallow
  = This shallow clone lacks "HEAD~1". Fetch the whole history: "fetch-depth: 0" for actions/checkout, "GIT_DEPTH: 0" on GitLab, or
  = git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'
[1]
$ tfhush --chdir ../copy diff -r
error: Not in a git repository
  = "." has no history to compare with. Run this in a clone, with its .git folder. Or name an earlier copy with --from.
[1]
$ tfhush diff --from ../missing
error: Cannot find the base
  = --from takes a folder that holds the configuration as it was, and "../missing" is none.
[1]
$ tfhush diff --from ../copy --base main
error: Invalid option
  = Give --base or --from, and not both.
[1]
$ tfhush diff live/nothing
error: Cannot find the path
  = "live/nothing": No such file or directory.
[1]
