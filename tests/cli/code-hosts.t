## What GitHub and other code hosts read: paths from the repository's root, and comments that fit.
$ unset GITHUB_WORKSPACE CI_PROJECT_DIR
$ mkdir -p repo/infra/app repo/modules/m
$ echo 'module "m" { source = "../../modules/m" }' > repo/infra/app/main.tf
$ echo 'locals { v = var.missing }' > repo/modules/m/main.tf
$ files() { "$@" --format github | grep -o 'file=[^,]*'; "$@" --format sarif | jq -r '.runs[0].results[].locations[0].physicalLocation.artifactLocation.uri'; }

## Outside a checkout, the root is where the command was started.
$ files tfhush lint --chdir repo/infra/app
file=repo/modules/m/main.tf
repo/modules/m/main.tf

## In a checkout it is the folder with .git, wherever the command runs and however a path is spelled.
$ mkdir repo/.git
$ (cd repo/infra/app && files tfhush validate)
file=modules/m/main.tf
modules/m/main.tf
$ files tfhush lint "$PWD/repo/infra/app"
file=modules/m/main.tf
modules/m/main.tf
$ ln -s repo/infra link; files tfhush lint link/app
file=modules/m/main.tf
modules/m/main.tf

## A CI job's workspace is the root of a copy without .git, and a submodule is no root in it.
$ touch repo/modules/.git
$ GITHUB_WORKSPACE=$PWD files tfhush lint repo/infra/app
file=modules/m/main.tf
modules/m/main.tf
$ rm -r repo/.git repo/modules/.git
$ (cd repo/infra && CI_PROJECT_DIR=$OLDPWD/repo files tfhush lint app)
file=modules/m/main.tf
modules/m/main.tf

## A result without a place is located at what the command was run on.
$ ln -s nowhere repo/infra/app/gone.tf
$ tfhush lint repo/infra/app --format sarif | jq -c '.runs[0].results[0].locations'
[{"physicalLocation":{"artifactLocation":{"uri":"repo/infra/app"}}}]

## Markdown starts with the verdict, and has a fold for each resource, destroyed ones first.
$ tfhush plan "$TOP/testdata/conformance/plan/basic-actions" --format markdown | grep '^<'
<p><b>Against the recorded state: 1 to add, 1 to change, 1 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.</b></p>
<h3>Destroyed or replaced</h3>
<details open><summary><code>terraform_data.dropped</code> will be destroyed</summary>
</details>
<h3>Updated</h3>
<details><summary><code>terraform_data.edited</code> will be updated in-place</summary>
</details>
<h3>Other changes</h3>
<details><summary><code>terraform_data.added</code> will be created</summary>
</details>

## By default it fits a comment, keeps what is destroyed, and says what it left out.
$ mkdir big; cp "$TOP/testdata/conformance/plan/basic-actions/terraform.tfstate" big
$ cat > big/main.tf <<'END'
> resource "terraform_data" "a" {
>   for_each = toset([for i in range(1000) : "<b>é & ${i}</b>"])
>   input    = range(20)
> }
> END
$ tfhush plan big --format markdown > comment; grep -v '^<div><code>\|^[-+ `]\|^$\|^</details\|<summary>.*created' comment; grep -m1 '^<d.*created' comment
<p><b>Against the recorded state: 1000 to add, 0 to change, 3 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.</b></p>
Left out to fit 65536 characters: 308 of 1003 items, and details of 692 more. `--max-length 0` prints everything.
<h3>Destroyed or replaced</h3>
<details open><summary><code>terraform_data.dropped</code> will be destroyed</summary>
<details open><summary><code>terraform_data.edited</code> will be destroyed</summary>
<details open><summary><code>terraform_data.same</code> will be destroyed</summary>
<h3>Other changes</h3>
<div>and 308 more</div>
<div><code>terraform_data.a["&lt;b&gt;é &amp; 0&lt;/b&gt;"]</code> will be created</div>
$ for n in 65536 20000 3000 1000 500; do
>   tfhush plan big --format markdown --max-length $n > comment
>   [ "$(wc -c < comment)" -le $n ] && [ $(($(grep -c '^```' comment) % 2)) = 0 ] && echo "$n fits"
> done
65536 fits
20000 fits
3000 fits
1000 fits
500 fits
$ tfhush plan big --format markdown --max-length 0 | grep -c '<summary>.*will be created\|Left out'
1000
$ tfhush plan big --format markdown --max-length many
error: Invalid option
  = --max-length takes a number from 0 to 2147483647.
[1]

## One long diff is cut, and does not crowd out the others.
$ cat > big/main.tf <<'END'
> resource "terraform_data" "a" { input = setproduct(range(100), range(100)) }
> resource "terraform_data" "b" { input = "small" }
> END
$ tfhush plan big --format markdown | grep 'small\|left out\|^Left'
Left out to fit 65536 characters: 0 of 5 items, and details of 1 more. `--max-length 0` prints everything.
  # (the rest is left out)
+       input  = "small"

## A partial plan says so in every format.
$ echo '{"format_version": "1.2", "complete": false, "resource_changes": []}' > partial.json
$ tfhush review partial.json 2>/dev/null | grep -i partial
This plan is partial: it was targeted, or it puts changes off. A complete plan may show more.
Plan (partial): no changes; 0 suppressed, 0 unsure.
$ tfhush review partial.json --format markdown 2>/dev/null | grep -i partial
<p><b>Plan (partial): no changes; 0 suppressed, 0 unsure.</b></p>
<p>This plan is partial: it was targeted, or it puts changes off. A complete plan may show more.</p>
$ tfhush review partial.json --format json | jq .complete
false

## OpenTofu does not say so, but its plan then passes over an object in state.
$ tofu_plan() { jq -n --argjson n "$1" '[range(2) | {address: "t_t.a\(.)", mode: "managed", type: "t_t", name: "a\(.)"}] |
>   {format_version: "1.2", resource_changes: [.[:$n][] | .change = {actions: ["no-op"], before: {}, after: {}}],
>    prior_state: {values: {root_module: {resources: .[:1], child_modules: [{resources: .[1:]}]}}}}'; }
$ for n in 1 2; do tofu_plan $n | tfhush review - 2>/dev/null | tail -n 1; done
Plan (partial): no changes; 0 suppressed, 0 unsure.
Plan: no changes; 0 suppressed, 0 unsure.
