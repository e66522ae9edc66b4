## Where a rule's path leads: through selectors, into JSON and YAML text, and into mirrored maps.
$ . "$TOP/tests/cli/small-plans.sh"
$ text() { python3 -c 'import json, sys; print(json.dumps({"v": sys.argv[1].replace("\\n", "\n")}))' "$1"; }
$ edit() { update terraform_data.a "{\"input\":$(text "$1")}" "{\"input\":$(text "$2")}"; verdict; }
$ left() { member 'c["change"]["after"]["input"]["v"]' --show-suppressed; }

## An element that `except` picks on either side keeps its change.
$ rule 'ignore_changes = [input]' 'except = [input.v.Statement[{ Effect = "Deny" }]]'
$ edit '{"Statement":[{"Effect":"Deny"}]}' '{"Statement":[{"Effect":"Allow"}]}'
update
[2]
$ edit '{"Statement":[{"Effect":"Allow"}]}' '{"Statement":[{"Effect":"Deny"}]}'
update
[2]
$ edit '{"Statement":[{"Effect":"Allow"},{"Effect":"Deny"}]}' '{"Statement":[{"Effect":"Allow"}]}'
update
[2]
$ edit '{"Statement":[{"Effect":"Allow","Sid":"a"}]}' '{"Statement":[{"Effect":"Allow","Sid":"b"}]}'
no-op input.v.Statement[0].Sid
$ edit 'Statement:\n- Effect: Deny' 'Statement:\n- Effect: Allow'
update
[2]

## So does all that an exception cannot be followed into: one statement in the place of a list,
## text that is no document, a list where a name is due, and an unknown.
$ edit '{"Statement":{"Effect":"Deny","Principal":{"AWS":"a"}}}' '{"Statement":{"Effect":"Deny","Principal":{"AWS":"b"}}}'
update
[2]
$ edit '{"Statement": [ ${one} ' '{"Statement": [ ${two} '
update
[2]
$ edit '[{"Statement":1}]' '[{"Statement":2}]'
update
[2]
$ edit 'a: 1\n---\nStatement: 1' 'a: 1\n---\nStatement: 2'
update
[2]
$ update terraform_data.a '{"input":{"v":"x"}}' '{"input":{}}' '"after_unknown":{"input":{"v":true}}'; verdict
update
[2]
$ rule 'ignore_changes = [input]' 'except = [input[{ e = "Deny" }]]'
$ update terraform_data.a '{"input":[{"e":"Allow"}]}' '{"input":[{}]}' '"after_unknown":{"input":[{"e":true}]}'; verdict
update
[2]

## An element that enters or leaves an exception's selector stays, even if the exception names only a part of it.
$ rule 'ignore_changes = [input]' 'except = [input.v[{ Effect = "Deny" }].Action]'
$ edit '[{"Effect":"Deny","Action":"a"}]' '[{"Effect":"Allow","Action":"a"}]'
update
[2]
$ edit '[{"Effect":"Deny","Action":"a","Sid":"1"}]' '[{"Effect":"Deny","Action":"a","Sid":"2"}]'
no-op input.v[0].Sid

## A rule's own selector must pick both sides.
$ rule 'ignore_changes = [input.v[{ Effect = "Allow" }]]'
$ edit '[{"Effect":"Deny"}]' '[{"Effect":"Allow"}]'
update
[2]

## YAML is stepped into as JSON is, whatever its layout.
$ rule 'ignore_changes = [input.v.image.tag, input.v.env[{ name = "RUN" }], input.v.notes["ci/*"]]'
$ edit 'image:\n  tag: 1.10\nsize: 2\n' '"size": 2\n"image": {"tag": 1.1}\n'
no-op input.v.image.tag
$ edit 'env:\n- name: A\n- name: RUN\n' 'env:\n- name: A\n'
no-op input.v.env[1]
$ edit 'base: &b {tag: 1}\nimage:\n  <<: *b\n  tag: 2\n' 'base: &b {tag: 1}\nimage:\n  tag: 3\n  <<: *b\n'
no-op input.v.image.tag

## What else differs stays, in the layout that it was written in.
$ edit '# Ours\nsize: 2\nimage:\n  tag: a\nnotes:\n  ci/run: 1\n  x: y\n' '# Ours\nsize: 3\nimage:\n  tag: b\nnotes:\n  ci/at: 2\n  x: y\n'; left
update input.v.image.tag input.v.notes["ci/at"] input.v.notes["ci/run"]
"# Ours\nsize: 3\nimage:\n  tag: a\nnotes:\n  x: y\n  ci/run: 1\n"
$ edit 'image: {tag: a, name: m}\n' 'image: {tag: b, name: w}\n'; left
update input.v.image.tag
"\"image\":\n  \"name\": \"w\"\n  \"tag\": \"a\"\n"

## A comment and a scalar's spelling are differences too.
$ edit '#cloud-config\nimage:\n  tag: a\n' 'image:\n  tag: b\n'; left
update input.v.image.tag
"image:\n  tag: a\n"
$ edit 'image: {tag: a}\nversion: 1.10\n' 'image: {tag: b}\nversion: 1.1\n'
update input.v.image.tag
[2]
$ edit 'image: {tag: a}\ncountry: NO\n' 'image: {tag: b}\ncountry: "NO"\n'
update
[2]
$ edit 'image: {tag: a}\nx: 1\nx: 2\n' 'image: {tag: b}\nx: 0\nx: 2\n'
update
[2]

## A mask leads into YAML. Where it cannot be followed, it hides the whole value.
$ rule 'hide_output = [input.v.db.password]'
$ shown() { edit "$1" "$1\nsize: 3" >/dev/null; for format in text json markdown; do tfhush review plan.json --show-suppressed --format $format; done 2>&1 | grep -c CANARY; }
$ shown 'db:\n  user: CANARY'
3
$ shown 'db:\n  password: CANARY'
0
[1]
$ shown 'db:\n  password: CANARY\n---'
0
[1]
$ shown 'db:\n  password: !vault CANARY'
0
[1]
$ shown 'db:\n  password: CANARY\ndb: {}'
0
[1]
$ shown 'db:\n- password: CANARY'
0
[1]
$ shown 'db: password=CANARY'
0
[1]
$ shown 'db:\n  <<: {password: CANARY}'
0
[1]
$ shown '[db]\npassword = CANARY'
0
[1]
$ rule 'hide_output = [input.v]' 'except = [input.v.size]'; shown 'password = CANARY'
0
[1]

## A rule on a map covers the maps that mirror it. The bare name covers only the map's own keys.
$ labels() { echo '{"labels":{"stamp":"'$1'"},"terraform_labels":{"stamp":"'$1'","d":"'$2'"},"effective_labels":{"stamp":"'$1'","d":"'$2'"}}'; }
$ rule 'ignore_changes = [labels["st*"]]'
$ update google_pubsub_topic.a "$(labels a 1)" "$(labels b 1)"; verdict
no-op effective_labels["stamp"] labels["stamp"] terraform_labels["stamp"]
$ rule 'ignore_changes = [labels]'
$ update google_pubsub_topic.a "$(labels a 1)" "$(labels b 2)"; verdict
update effective_labels["stamp"] labels["stamp"] terraform_labels["stamp"]
[2]
$ rule 'ignore_changes = all' 'except = [labels]'; verdict
update effective_labels["d"] terraform_labels["d"]
[2]
$ rule 'ignore_changes = [annotations.at]'
$ update google_cloud_run_v2_service.a '{"annotations":{"at":"1"},"effective_annotations":{"at":"1"}}' '{"annotations":{"at":"2"},"effective_annotations":{"at":"2"}}'; verdict
no-op annotations["at"] effective_annotations["at"]

## What a provider takes for the same document is no difference: filled-in defaults, or a policy's order.
$ doc() { python3 -c 'import json, sys; print(json.dumps({sys.argv[1]: sys.argv[2]}))' "$@"; }
$ policy() { update aws_iam_policy.a "$(doc policy "{\"Statement\":[$1]}")" "$(doc policy "{\"Statement\":[$2]}")"; verdict; }
$ rule 'ignore_changes = [policy.Statement[*].Sid]'
$ policy '{"Sid":"a","Action":"x"}' '{"Sid":"b","Action":["x"]}'
no-op policy.Statement[0].Sid
$ policy '{"Sid":"a","Action":"x"},{"Sid":"b","Action":"y"}' '{"Sid":"b","Action":"y"},{"Sid":"c","Action":"x"}'
no-op policy.Statement[1].Sid
$ policy '{"Sid":"a","Action":"x"},{"Sid":"b","Action":"y"}' '{"Sid":"b","Action":"z"},{"Sid":"c","Action":"x"}'
update policy.Statement[0].Sid policy.Statement[1].Sid
[2]
