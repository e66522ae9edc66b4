## The bundled releases. The columns of facts are left out, as they grow.
$ tfhush schema list helm | cut -c1-61
PROVIDER        VERSION  FROM      RESOURCES  DATA  EPHEMERAL
hashicorp/helm  3.1.2    bundled           1     1          0
hashicorp/helm  2.17.0   bundled           1     1          0

$ tfhush schema list --format json | grep -o '"origin":"bundled"' | grep -c .
35

$ tfhush schema list cloudflare
error: Unknown provider
  = There is no schema for "cloudflare". `tfhush schema import` adds one.
[1]

## show takes the newest release that has the type, or the one asked for.
$ for type in aws_vpc data.aws_ami ephemeral.random_password provider.helm aws_opsworks_stack \
>     aws_caller_identity; do tfhush schema show $type 2>&1 | sed -n '1s/;.*//;1p'; done
resource aws_vpc in hashicorp/aws 6.46.0
data aws_ami in hashicorp/aws 6.46.0
ephemeral random_password in hashicorp/random 3.9.0
provider helm in hashicorp/helm 3.1.2
resource aws_opsworks_stack in hashicorp/aws 5.100.0
data aws_caller_identity in hashicorp/aws 6.46.0

$ tfhush schema show aws_vpc --provider-version 3.10.0 | sed -n '1s/;.*//;1p'
resource aws_vpc in hashicorp/aws 3.74.1

$ tfhush schema show aws_opsworks_stack --provider-version 6.1.0
error: Unknown type
  = "aws_opsworks_stack" is not in hashicorp/aws 6.46.0.
[1]

$ tfhush schema show aws_instanse
error: Unknown type
  = "aws_instanse" is not in any schema; `tfhush schema list` shows which there are. Did you mean "aws_instance"?
[1]

$ tfhush schema shwo aws_vpc
error: Unknown command
  = `tfhush schema` takes list, show or import, not "shwo". Did you mean "show"?
[1]

$ tfhush schema show
error: Missing operand
  = `tfhush schema show` needs a type, such as aws_instance or data.aws_ami.
[1]

## --schema uses a file without storing it.
$ cp "$TOP/testdata/schema/acme.json" .
$ tfhush schema show shop_order --schema acme.json
resource shop_order in acme/shop (no version)
  .cards     map of object, optional
    .holder  string, required
    .number  string, optional, sensitive
  .extra     dynamic, optional, deprecated
  .id        string, computed
  .item      list block, at least 1, at most 3
    .code   string, optional, sensitive
    .count  number, optional, computed
  .name      string, required
  .options   group block
    .gift  bool, optional
  .pair      tuple, optional
  .pin_wo    number, optional, write_only
  .rules     set of object, optional
    .port  number
  .timeouts  single block, deprecated

$ tfhush schema show data.shop_order --schema acme.json --format json | grep -o '"schema":.*'
"schema":{"mode":"data","type":"shop_order","provider":{"source":"acme/shop","version":null,"origin":"given"},"schema_version":0,"members":{"id":{"form":"attribute","type":"string","required":true}}}}

$ test -e ~/.cache
[1]

## An import takes its version from the option, or else from the lock file.
$ tfhush schema import acme.json --provider-version 1.0.0
PROVIDER   VERSION  FROM      RESOURCES  DATA  EPHEMERAL  WITH FACTS
acme/shop  1.0.0    imported          1     1          1     0    0%

$ echo 'provider "registry.opentofu.org/acme/shop" { version = "2.1.0" }' > .terraform.lock.hcl
$ sed 's/"pin_wo"/"pin"/' acme.json | tfhush schema import - --format json | grep -o '"providers":.*'
"providers":[{"source":"acme/shop","version":"2.1.0","origin":"imported","resources":1,"data_sources":1,"ephemeral_resources":1,"resources_with_facts":0}]}

$ ls ~/.cache/tfhush/schemas
acme+shop@1.0.0.schema
acme+shop@2.1.0.schema

$ tfhush schema show shop_order | grep -e resource -e pin
resource shop_order in acme/shop 2.1.0
  .pin       number, optional, write_only

$ tfhush schema show shop_order --provider-version acme/shop=1.0.0 | grep -e resource -e pin
resource shop_order in acme/shop 1.0.0
  .pin_wo    number, optional, write_only

$ rm .terraform.lock.hcl
$ tfhush schema import acme.json
PROVIDER   VERSION       FROM      RESOURCES  DATA  EPHEMERAL  WITH FACTS
acme/shop  (no version)  imported          1     1          1     0    0%
warning: Version not known
  = No .terraform.lock.hcl here and no --provider-version gives the version of acme/shop. Its schema is kept, but one with a version is chosen before it.

$ tfhush schema list shop
PROVIDER   VERSION       FROM      RESOURCES  DATA  EPHEMERAL  WITH FACTS
acme/shop  2.1.0         imported          1     1          1     0    0%
acme/shop  1.0.0         imported          1     1          1     0    0%
acme/shop  (no version)  imported          1     1          1     0    0%

## Other commands use it. With the locked release, an unknown name is certain.
$ mkdir m; cat > m/main.tf <<'END'
> terraform {
>   required_providers {
>     shop = { source = "acme/shop" }
>   }
> }
> resource "shop_order" "a" {
>   name   = "a"
>   pin_wo = 1
>   item {}
> }
> END
$ tfhush validate --verbose m
notice[unsupported-argument]: Unsupported argument
 --> m/main.tf:8:3
8 |   pin_wo = 1
  |   ^^^^^^
  = There is no argument "pin_wo" in shop_order. That goes by the schema of acme/shop 2.1.0, while yours may be any version; 1.0.0 differs here.
Valid: 1 module checked, 1 notice.

$ echo 'provider "registry.terraform.io/acme/shop" { version = "2.1.0" }' > m/.terraform.lock.hcl
$ tfhush validate m
error[unsupported-argument]: Unsupported argument
 --> m/main.tf:8:3
8 |   pin_wo = 1
  |   ^^^^^^
  = There is no argument "pin_wo" in shop_order.
Not valid: 1 module checked, 1 error.
[1]

## The cache's folder.
$ XDG_CACHE_HOME=xdg tfhush schema import acme.json --provider-version 1.0.0 > /dev/null
$ XDG_CACHE_HOME=xdg TFHUSH_CACHE=own tfhush schema import acme.json --provider-version 1.1.0 > /dev/null
$ find xdg own -type f
xdg/tfhush/schemas/acme+shop@1.0.0.schema
own/schemas/acme+shop@1.1.0.schema

$ TFHUSH_CACHE=acme.json tfhush schema import acme.json --provider-version 1.0.0
error: Cannot store the schema
  = acme.json/schemas/acme+shop@1.0.0.schema: Not a directory. TFHUSH_CACHE names another folder.
[1]

## An imported release of a bundled provider is chosen where it fits better.
$ export TFHUSH_CACHE=own
$ gzip -dc "$TOP"/providers/schemas/random-*.json.gz | tfhush schema import - --provider-version 3.999.0 > /dev/null
$ tfhush schema show random_id --provider-version 3.999.0 > imported
$ tfhush schema show random_id --provider-version 3.0.0 > bundled
$ head -n 1 imported | cut -d';' -f1; diff <(tail -n +2 imported) <(tail -n +2 bundled)
resource random_id in hashicorp/random 3.999.0

## Faulty input changes nothing.
$ head -c 900 acme.json | tfhush schema import - --provider-version 1.1.0
error: JSON ends too early
  --> <stdin>:20:91
   = The text ends where a comma or "}" is due.
[1]

$ echo '{"outputs": {"password": "hunter2"' | tfhush schema import -
error: JSON ends too early
 --> <stdin>:2:1
  = The text ends where a comma or "}" is due.
[1]

$ echo '{"format_version": "1.2", "resource_changes": []}' | tfhush schema import -
error: No provider schemas
  = <stdin> holds none. It must be what `terraform providers schema -json` prints in an initialised folder.
[1]

$ sed 's/"1.0"/"2.0"/' acme.json | tfhush schema import -
error: Unsupported schema format
 --> <stdin>:2:26
  = This release of tfhush reads format_version 0.x and 1.x.
[1]

$ sed 's|registry.terraform.io/acme/shop|../../x|' acme.json | tfhush schema import -
error: Invalid provider schema
 --> <stdin>:4:16
  = This object's key is not a provider's address.
[1]

$ tfhush schema import acme.json --provider-version ../1
error: Invalid option
  = --provider-version takes a version such as 6.2.0 or hashicorp/aws=6.2.0, not "../1".
[1]

$ tfhush schema import acme.json --provider-version aws=1.0.0
error: Invalid option
  = The file holds no schema of hashicorp/aws.
[1]

$ echo '{"provider_schemas": {"a/b": {}, "c/d": {}}}' | tfhush schema import - --provider-version 1.0.0
error: Invalid option
  = The file holds 2 providers, so say whose version this is, as in --provider-version a/b=1.0.0.
[1]

$ ls own/schemas; tfhush schema show shop_order | head -n 1
acme+shop@1.1.0.schema
hashicorp+random@3.999.0.schema
resource shop_order in acme/shop 1.1.0

## A damaged file, or one of a later format, is named; other providers are not affected.
$ head -c 200 "$TOP/testdata/schema/format-1.schema" > own/schemas/acme+shop@1.1.0.schema
$ tfhush schema show shop_order
error: Imported schema is damaged
  = own/schemas/acme+shop@1.1.0.schema is cut short or changed. Delete it, or run `tfhush schema import` again.
[1]

$ tfhush schema show null_resource | head -n 1 | cut -d' ' -f1-4
resource null_resource in hashicorp/null

$ printf 'tfhushSC\11\0\0\0%020d' 0 > own/schemas/acme+shop@1.1.0.schema
$ tfhush schema list shop
error: Imported schema is of a later format
  = own/schemas/acme+shop@1.1.0.schema has format 9, and this tfhush reads up to 1. Upgrade tfhush, or run `tfhush schema import` again.
[1]
