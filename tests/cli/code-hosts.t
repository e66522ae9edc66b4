## What GitHub and other code hosts read: paths from the repository's root, and comments that fit.
$ unset GITHUB_WORKSPACE CI_PROJECT_DIR
$ mkdir -p repo/infra/app repo/modules/m
$ echo 'module "m" { source = "../../modules/m" }' > repo/infra/app/main.tf
$ echo 'locals { v = var.missing }' > repo/modules/m/main.tf
$ files() { "$@" --format github | grep -o 'file=[^,]*'; "$@" --format sarif | jq -r '.runs[0].results[].locations[0].physicalLocation.artifactLocation.uri'; }

## Outside a checkout, the root is where the command was started.
$ files tfhush lint --chdir repo/infra/app

## In a checkout it is the folder with .git, wherever the command runs and however a path is spelled.
$ mkdir repo/.git
$ (cd repo/infra/app && files tfhush validate)
$ files tfhush lint "$PWD/repo/infra/app"
$ ln -s repo/infra link; files tfhush lint link/app

## A CI job's workspace is the root of a copy without .git, and a submodule is no root in it.
$ touch repo/modules/.git
$ GITHUB_WORKSPACE=$PWD files tfhush lint repo/infra/app
$ rm -r repo/.git repo/modules/.git
$ (cd repo/infra && CI_PROJECT_DIR=$OLDPWD/repo files tfhush lint app)

## A result without a place is located at what the command was run on.
$ mkdir repo/empty; tfhush lint repo/empty --format sarif | jq -c '.runs[0].results[].locations'

## Markdown starts with the verdict, and has a fold for each resource, destroyed ones first.
$ tfhush plan "$TOP/testdata/conformance/plan/basic-actions" --format markdown | grep '^<'

## By default it fits a comment, keeps what is destroyed, and says what it left out.
$ mkdir big; cp "$TOP/testdata/conformance/plan/basic-actions/terraform.tfstate" big
$ cat > big/main.tf <<'END'
> resource "terraform_data" "a" {
>   for_each = toset([for i in range(1000) : "<b>é & ${i}</b>"])
>   input    = range(20)
> }
> END
$ tfhush plan big --format markdown > comment; grep -v '^<div><code>\|^[-+ `]\|^$\|^</details\|<summary>.*created' comment; grep -m1 '^<d.*created' comment
$ for n in 65536 20000 3000 1000 500; do
>   tfhush plan big --format markdown --max-length $n > comment
>   [ "$(wc -c < comment)" -le $n ] && [ $(($(grep -c '^```' comment) % 2)) = 0 ] && echo "$n fits"
> done
$ tfhush plan big --format markdown --max-length 0 | grep -c '<summary>.*will be created\|Left out'
$ tfhush plan big --format markdown --max-length many

## One long diff is cut, and does not crowd out the others.
$ cat > big/main.tf <<'END'
> resource "terraform_data" "a" { input = setproduct(range(100), range(100)) }
> resource "terraform_data" "b" { input = "small" }
> END
$ tfhush plan big --format markdown | grep 'small\|left out\|^Left'

## A partial plan says so in every format.
$ echo '{"format_version": "1.2", "complete": false, "resource_changes": []}' > partial.json
$ tfhush review partial.json 2>/dev/null | grep -i partial
$ tfhush review partial.json --format markdown 2>/dev/null | grep -i partial
$ tfhush review partial.json --format json | jq .complete
