## What is hidden, and under which flags.
$ . "$TOP/tests/cli/small-plans.sh"
$ lines() { tfhush review plan.json "$@" | grep ' = '; }

## A value is secret on both sides if it is on either, and by the schema though the plan lacks the mark.
$ update aws_db_instance.a '{"password":"old","username":"a","port":1}' '{"password":"new","username":"b","port":2}' '"after_sensitive":{"username":true}'
$ lines
      ~ password = (sensitive value)
      ~ port     = 1 -> 2
      ~ username = (sensitive value)
$ member 'c["change"]'
{"actions": ["update"], "before": {"password": null, "port": 1, "username": null}, "after": {"password": null, "port": 2, "username": null}, "after_unknown": {}, "before_sensitive": {"password": true, "username": true}, "after_sensitive": {"password": true, "username": true}}
$ lines --show-sensitive
      ~ password = "old" -> "new"
      ~ port     = 1 -> 2
      ~ username = "a" -> "b"

## Copies: whole from four bytes, and inside text once that cannot be chance.
$ secrets='"variables":{"v":{"value":["1","true","prod","hunter2","line one\nline \"two\"",4821]},"open":{"value":"public-value"}},
>   "configuration":{"root_module":{"variables":{"v":{"sensitive":true},"open":{}}}}'
$ plan "$(change t_t.a create null '{"a":"1","b":"true","c":"prod","d":"product","e":"x:hunter2@y","f":4821,"g":"public-value",
>   "json":"{\"k\":\"line one\\nline \\\"two\\\"\",\"l\":\"\\u0068unter2\",\"m\":1}","keys":{"hunter2":1}}')" "$secrets"
$ lines
      + a    = "1"
      + b    = "true"
      + c    = (sensitive value)
      + d    = "product"
      + e    = (sensitive value)
      + f    = (sensitive value)
      + g    = "public-value"
      + json = jsonencode(
              + k = (sensitive value)
              + l = (sensitive value)
              + m = 1
      + keys = {
          + "(sensitive 2)" = 1

## Also in instance keys, import ids and outputs. A name in an address is left alone.
$ plan "$(change t_t.hunter2 no-op '{}' '{}' '"importing":{"id":"a/hunter2"}' | sed 's/"t_t.hunter2"/"t_t.hunter2[\\"x-hunter2\\"]","index":"x-hunter2"/')" \
>   "$secrets"',"output_changes":{"o":{"actions":["create"],"after":["hunter2"]}}'
$ tfhush review plan.json
Changes:

  # t_t.hunter2["x-(sensitive 2)"] will be imported
  # (imported from (sensitive value))
    resource "t_t" "hunter2" {
    }

Outputs:

  + o = [
      + (sensitive value),
    ]

Configuration: .blocks. Rules file: none.

Plan: 0 to add, 0 to change, 0 to destroy, 1 to import, 1 output; 0 suppressed, 0 unsure.
$ member '[c["index"], c["change"]["importing"], r["output_changes"]["o"]["after"]]'
["x-(sensitive 2)", {"id": null}, [null]]

## A computed echo of a secret argument is masked however short it is.
$ plan "$(change terraform_data.a delete '{"id":"1","input":"1","output":"1","triggers_replace":"1"}' null '"before_sensitive":{"input":true}')"; lines
      - id               = "1" -> null
      - input            = (sensitive value) -> null
      - output           = (sensitive value) -> null
      - triggers_replace = "1" -> null

## hide_output keeps the change; write_only never shows the value; both reach into sets and JSON text.
$ rule 'hide_output = [set[*].value, values[*].auth.user]' 'write_only = [description]'
$ update helm_release.a '{"set":[{"name":"a","value":"1"}],"values":["{\"auth\":{\"user\":\"x\"},\"n\":1}"],"description":"t1"}' \
>   '{"set":[{"name":"a","value":"2"}],"values":["{\"auth\":{\"user\":\"y\"},\"n\":2}"],"description":"t2"}'
$ lines
      ~ set    = [
                name  = "a"
              ~ value = (sensitive value)
      ~ values = [
                  ~ auth = {
                      ~ user = (sensitive value)
                  ~ n    = 1 -> 2
    = description  by the rule at .tfhush.hcl:3
$ member '[c["change"]["after"], c["change"]["after_sensitive"]]'
[{"description": null, "set": [{"name": "a", "value": null}], "values": [null]}, {"description": true, "set": [{"value": true}], "values": [true]}]
$ member '[c["change"]["after"], c["suppressed"]]' --show-sensitive
[{"description": null, "set": [{"name": "a", "value": "2"}], "values": ["{\"auth\":{\"user\":\"y\"},\"n\":2}"]}, [{"path": "description", "by": "rule", "source": ".tfhush.hcl:3", "before": null, "after": null, "would_replace": false, "sensitive": true}]]
$ plan "$(change helm_release.a create null '{"description":"t2"}')"; lines --show-sensitive
      + description = (write-only value)

## An ignored value stays hidden until asked for, on a no-op too.
$ rule 'ignore_changes = [tags["Key"]]'
$ plan "$(change aws_vpc.a no-op '{"tags":{"Key":"k","Name":"n"},"tags_all":{"Key":"k"}}' '{"tags":{"Key":"k","Name":"n"},"tags_all":{"Key":"k"}}')"
$ member 'c["change"]["before"]'
{"tags": {"Key": null, "Name": "n"}, "tags_all": {"Key": null}}
$ member 'c["change"]["before"]' --show-suppressed
{"tags": {"Key": "k", "Name": "n"}, "tags_all": {"Key": "k"}}

## The keys of a sensitive map show only where the rule names them.
$ rule 'ignore_changes = [m["user-*"], m["stamp"]]'
$ update t_t.a '{"m":{"user-ann":1,"stamp":1}}' '{"m":{"user-ann":2,"stamp":2}}' '"after_sensitive":{"m":true}'; lines --show-suppressed
    = m.stamp  by the rule at .tfhush.hcl:2
      ~ value = (sensitive value)
    = m  by the rule at .tfhush.hcl:2
      ~ value = (sensitive value)
$ rm .tfhush.hcl

## Terraform's own entries hide their values in the same way, and the computed echo of them.
$ echo 'resource "terraform_data" "a" {
>   input = "placeholder"
>   lifecycle { ignore_changes = [input] }
> }' >main.tf
$ echo '{"version":4,"resources":[{"mode":"managed","type":"terraform_data","name":"a","provider":"provider[\"terraform.io/builtin/terraform\"]",
>   "instances":[{"attributes":{"id":"1","input":{"value":"set-outside","type":"string"},"output":{"value":"set-outside","type":"string"}}}]}]}' >terraform.tfstate
$ tfhush plan --json | grep -c set-outside
0
[1]
$ tfhush plan --replace terraform_data.a | grep ' = '
      ~ id     = "1" -> (known after apply)
      ~ input  = (ignored value) -> "placeholder"
      ~ output = (ignored value) -> (known after apply)
$ tfhush plan --show-suppressed
Suppressed:

  # terraform_data.a
    = input  by ignore_changes at main.tf:3
      ~ value = "set-outside" -> "placeholder"

Against the recorded state: no changes; 1 suppressed, 0 unsure, 0 data sources from state.

## A dependant that stays as it is does not give the kept value away either.
$ echo 'output "kept" { value = "is ${terraform_data.a.input}" }' >>main.tf
$ sed -i 's/"version":4,/&"outputs":{"kept":{"value":"is set-outside","type":"string"}},/' terraform.tfstate
$ tfhush plan --json | grep -o '"kept":[^}]*}'
"kept":{"actions":["no-op"],"before":null,"after":null,"after_unknown":false,"before_sensitive":true,"after_sensitive":true}

## A secret that is planted in random configurations shows in no format.
$ python3 "$TOP/tests/cli/plant_secret.py"
no secret printed

## What a rule hides is masked in other objects' keys. Its own object's key is where it came from.
$ rm main.tf; rule 'address = "*.a"' 'hide_output = [name, token]'
$ keyed() { change "t_t.$1" create null "$3" | sed "s/\"t_t.$1\"/\"t_t.$1[\\\\\"$2\\\\\"]\"/"; }
$ plan "$(keyed a web-01 '{"name":"web-01","token":"tok-12345"}'),$(keyed b tok-12345 '{"é":1,"ab":2}')"
$ tfhush review plan.json | grep '# \| = '
  # t_t.a["web-01"] will be created
      + name  = (sensitive value)
      + token = (sensitive value)
  # t_t.b["(sensitive 2)"] will be created
      + ab = 2
      + é  = 1

## A copy is still known in the other case, and in base64.
$ plan "$(keyed a 1 '{"token":"Tok-12345"}'),$(keyed b 1 '{"up":"TOK-12345","down":"a tok-12345","coded":"VG9rLTEyMzQ1"}')"
$ tfhush review plan.json | grep ' = '
      + token = (sensitive value)
      + coded = (sensitive value)
      + down  = (sensitive value)
      + up    = (sensitive value)
