$ editor() { python3 "$TOP/tests/cli/editor.py" "$@"; }
$ mkdir 'my app' && cp testdata/examples/pipeline/main.tf 'my app'

## The life of a server.  Its status is 0 only after a shutdown.
$ editor <<'END'
> request("textDocument/hover")
> print(sorted(start()["capabilities"]))
> start()
> request("textDocument/rename")
> send(method="$/cancelRequest", params={"id": 1})
> print(request("shutdown"))
> settle()
> send(method="exit")
> print(server.wait())
> END
error -32002 for asked: initialize comes first.
['codeActionProvider', 'completionProvider', 'hoverProvider', 'positionEncoding', 'textDocumentSync']
error -32600 for asked: initialize comes once.
error -32601 for asked: tfhush has no such method.
None
error -32600 for asked: The server is shut down.
0
$ tfhush lsp --stdio < /dev/null
[1]

## Findings follow the buffer, not the disk.  A fix applies, and closing clears the findings.
$ editor <<'END'
> start(); f = "my app/main.tf"
> visit(f)
> fix(f, ".OAuthToken")
> edit(f, 'configuration["OAuthToken"]]', 'configuration["OAuthToken"], "name"]')
> fix(f, '"name"')
> print(buffers[f].splitlines()[-3])
> edit(f, "var.source_token", "var.token")
> notify("didClose", f)
> END
my app/main.tf:
  59:22 warning[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
fix: Write stage[0].action[0].configuration["OAuthToken"] (unsafe: it may change the plan)
fix: Suppress map-key-by-dot here
my app/main.tf:
  59:22 notice[ignored-secret] stage[0].action[0].configuration["OAuthToken"]
my app/main.tf:
  59:22 notice[ignored-secret] stage[0].action[0].configuration["OAuthToken"]
  59:70 warning[quoted-path] "name"
fix: Write name (preferred)
fix: Suppress quoted-path here
my app/main.tf:
  59:22 notice[ignored-secret] stage[0].action[0].configuration["OAuthToken"]
    ignore_changes = [stage[0].action[0].configuration["OAuthToken"], name]
my app/main.tf:
  37:21 error[undeclared] var.token
my app/main.tf: clean

## A suppression comment goes on a line of its own, and never into a heredoc.
$ editor <<'END'
> start(); f = "new/main.tf"
> visit(f, 'resource "aws_sqs_queue" "q" {\r\n\tname = "q"\r\n\tlifecycle {\r\n\t\tignore_changes = [\r\n\t\t\t"name",\r\n\t\t]\r\n\t}\r\n}\r\n')
> fix(f, '"name"', -1)
> print(repr(buffers[f]))
> visit(f, 'resource "aws_sqs_queue" "q" {\n  policy = <<END\n{}\n${var.missing}\nEND\n}\n')
> fix(f, 'var.missing', -1)
> print(buffers[f], end="")
> END
new/main.tf:
  4:3 warning[quoted-path] "name"
fix: Write name (preferred)
fix: Suppress quoted-path here
new/main.tf: clean
'resource "aws_sqs_queue" "q" {\r\n\tname = "q"\r\n\tlifecycle {\r\n\t\tignore_changes = [\r\n\t\t\t# tfhush-ignore quoted-path\r\n\t\t\t"name",\r\n\t\t]\r\n\t}\r\n}\r\n'
new/main.tf:
  3:2 error[undeclared] var.missing
fix: Suppress undeclared here
new/main.tf: clean
resource "aws_sqs_queue" "q" {
  # tfhush-ignore undeclared
  policy = <<END
{}
${var.missing}
END
}

## An edit reaches the open files that call its module.  Files need not exist, nor their folders.
$ mkdir -p root/child other; echo 'variable "size" {}' > root/child/main.tf; echo 'locals {}' > other/main.tf
$ editor <<'END'
> start()
> visit("other/main.tf")
> visit("root/main.tf", 'module "c" {\n  source = "./child"\n  size   = local.size\n}\n')
> visit("root/locals.tf", 'locals { size = 1 }')
> visit("root/child/main.tf")
> edit("root/child/main.tf", '"size" {}', '"count_of" { default = 1 }')
> print("# closing it brings back the file on disk")
> notify("didClose", "root/child/main.tf")
> print("# a save reads the disk again")
> Path("root/child/more.tf").write_text('variable "needed" {}')
> notify("didSave", "other/main.tf")
> END
other/main.tf: clean
root/main.tf:
  2:11 error[undeclared] local.size
root/main.tf: clean
root/locals.tf: clean
root/main.tf: clean
root/locals.tf: clean
root/child/main.tf: clean
root/main.tf:
  2:2 error[unsupported-argument] size
root/locals.tf: clean
root/child/main.tf: clean
# closing it brings back the file on disk
root/child/main.tf: clean
root/main.tf: clean
root/locals.tf: clean
# a save reads the disk again
other/main.tf: clean
root/main.tf:
  0:0 error[missing-argument] module "c"
root/locals.tf: clean

## A syntax error costs its own block, and not the findings in the rest.
$ editor <<'END'
> start(); f = "my app/main.tf"
> visit(f)
> edit(f, "type      = string", "type      = ")
> visit("my app/broken.tf", 'resource "aws_sqs_queue" "q" {\n  name = [\n')
> END
my app/main.tf:
  59:22 warning[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
my app/main.tf:
  10:14 error[syntax]
  59:22 warning[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
my app/main.tf:
  10:14 error[syntax]
  59:22 warning[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
my app/broken.tf:
  2:0 error[syntax]

## The settings are lint's, from the rules file's buffer too.  Its own faults show in it.
$ editor <<'END'
> start(); f = "my app/main.tf"; r = ".tfhush.hcl"
> visit(f)
> visit(r, 'lint {\n  map-key-by-dot = "error"\n}\n')
> edit(r, '"error"\n}', '"off"\n}\nrule "r" {\n  type = "aws_codepipeline"\n  ignore_changes = [stag]\n}')
> edit(r, '"off"', '"of"')
> END
my app/main.tf:
  59:22 warning[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
my app/main.tf:
  59:22 error[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
.tfhush.hcl: clean
my app/main.tf: clean
.tfhush.hcl:
  5:20 warning[rule-path] stag
my app/main.tf:
  0:0 error[]
    in the rules file: .tfhush.hcl:1
.tfhush.hcl:
  1:19 error[] "of"

## Both places of a finding are given.
$ editor <<'END'
> start()
> visit("two/a.tf", 'resource "aws_s3_bucket_policy" "a" {\n  bucket = "b"\n  policy = "{}"\n}\n')
> visit("two/é b.tf", '\nresource "aws_s3_bucket_policy" "b" {\n  bucket = "b"\n  policy = "{}"\n}\n')
> END
two/a.tf: clean
two/a.tf: clean
two/é b.tf:
  1:0 warning[two-owners] resource "aws_s3_bucket_policy" "b"
    the other owner: two/a.tf:0

## Positions count UTF-16 units, or bytes if the client offers that, after any line ends.
$ for encoding in utf-16 utf-8; do editor $encoding <<'END'
> print(start()["capabilities"]["positionEncoding"]); f = "é 😀/main.tf"
> visit(f, '\ufeff# e\u0301\r\nresource "aws_sqs_queue" "q" {\r\n  lifecycle { ignore_changes = [tags["é😀"], tags.Name] }\r\n}')
> edit(f, '😀"]', '😀😀"]')
> fix(f, ".Name")
> print(buffers[f].splitlines()[2])
> END
> done
utf-16
é 😀/main.tf:
  2:45 warning[map-key-by-dot] tags.Name
é 😀/main.tf:
  2:47 warning[map-key-by-dot] tags.Name
fix: Write tags["Name"] (unsafe: it may change the plan)
fix: Suppress map-key-by-dot here
é 😀/main.tf: clean
  lifecycle { ignore_changes = [tags["é😀😀"], tags["Name"]] }
utf-8
é 😀/main.tf:
  2:48 warning[map-key-by-dot] tags.Name
é 😀/main.tf:
  2:52 warning[map-key-by-dot] tags.Name
fix: Write tags["Name"] (unsafe: it may change the plan)
fix: Suppress map-key-by-dot here
é 😀/main.tf: clean
  lifecycle { ignore_changes = [tags["é😀😀"], tags["Name"]] }

## Completion offers the next step in the spelling that works, also while the list is not closed.
$ editor <<'END' | tail -n +3
> start(); f = "my app/main.tf"; old = "[stage[0].action[0].configuration.OAuthToken]"
> visit(f)
> complete(f, old, "[|]")
> complete(f, old, "[name, sta|")
> complete(f, old, "[stage[|]]")
> complete(f, old, "[stage.|]", "name")
> complete(f, old, "[stage[0].action[0].|]", "configuration")
> complete(f, old, "[stage[0].action[0].configuration.OA|]", "OA")
> complete(f, old, '[stage[0].action[0].configuration["|"]]')
> complete(f, old, '[\n      stage[1].action[0].configuration["Pro|\n      name,\n    ]')
> complete(f, old, "[name.|]")
> complete(f, old, "[ # sta|\n]")
> complete(f, '"stable"', '[|]')
> END
[|]  offers: artifact_store id name role_arn stage tags
    ignore_changes = [tags]
[name, sta|  offers: artifact_store id name role_arn stage tags
    ignore_changes = [name, tags
[stage[|]]  offers: stage[0] stage[1]
    ignore_changes = [stage[1]]
[stage.|]  offers: stage[0].name stage[1].name
    ignore_changes = [stage[1].name]
[stage[0].action[0].|]  offers: configuration configuration["Branch"] configuration["OAuthToken"] configuration["Owner"] configuration["Repo"]
    ignore_changes = [stage[0].action[0].configuration["Repo"]]
[stage[0].action[0].configuration.OA|]  offers: configuration["OAuthToken"]
    ignore_changes = [stage[0].action[0].configuration["OAuthToken"]]
[stage[0].action[0].configuration["|"]]  offers: configuration["Branch"] configuration["OAuthToken"] configuration["Owner"] configuration["Repo"]
    ignore_changes = [stage[0].action[0].configuration["Repo"]]
[
      stage[1].action[0].configuration["Pro|
      name,
    ]  offers: configuration["ProjectName"]
    stage[1].action[0].configuration["ProjectName"]
[name.|]  offers:
[ # sta|
]  offers:
[|]  offers:

## It does so for triggers, and for the paths of a rule.
$ editor <<'END' | grep -v ': clean$'
> start(); f = "triggers/main.tf"; r = ".tfhush.hcl"
> visit(f, '''resource "aws_sqs_queue" "q" {
>   count = 2
>   tags  = { Team = "a" }
> }
> resource "terraform_data" "d" {
>   lifecycle { replace_triggered_by = [] }
> }''')
> complete(f, "[]", "[|]")
> complete(f, "[]", "[aws_sqs_queue.|]")
> complete(f, "[]", "[aws_sqs_queue.q[0].|]", "ar")
> complete(f, "[]", "[aws_sqs_queue.q[0].tags.|]")
> hover(f, "[]", '[aws_sqs_queue.q[0].ta|gs["Team"]]')
> hover(f, "[]", '[aws_sqs_queue.q[0].ta|gs.Team]')
> visit(r, 'rule "r" {\n  type = "aws_security_group"\n  ignore_changes = [name]\n}\n')
> complete(r, "[name]", "[ingress.|]", "port")
> complete(r, "[name]", "[ingress[{ from_port = 22 }].|]", "cidr")
> hover(r, "[name]", "[ingress[*].descr|iption]")
> edit(r, 'type = "aws_security_group"', 'address = "module.*.aws_sqs_queue.q[*]"')
> complete(r, "[name]", '[tags["|]')
> END
[|]  offers: aws_sqs_queue.q
    lifecycle { replace_triggered_by = [aws_sqs_queue.q] }
[aws_sqs_queue.|]  offers: aws_sqs_queue.q
    lifecycle { replace_triggered_by = [aws_sqs_queue.q] }
[aws_sqs_queue.q[0].|]  offers: arn
    lifecycle { replace_triggered_by = [aws_sqs_queue.q[0].arn] }
[aws_sqs_queue.q[0].tags.|]  offers: tags["Team"]
    lifecycle { replace_triggered_by = [aws_sqs_queue.q[0].tags["Team"]] }
In aws_sqs_queue.q:

tags is a map of string.
tags["Team"] is a string.

A change to it replaces this resource.
In aws_sqs_queue.q:

tags is a map of string.
tags.Team matches nothing.

tags is a map of string, and here only a string in brackets matches a map's key.
[ingress.|]  offers: ingress[*].from_port ingress[*].to_port
    ignore_changes = [ingress[*].to_port]
[ingress[{ from_port = 22 }].|]  offers: cidr_blocks ipv6_cidr_blocks
    ignore_changes = [ingress[{ from_port = 22 }].ipv6_cidr_blocks]
In aws_security_group:

ingress is a set of objects.
ingress[*] is an object.
ingress[*].description is a string.
[tags["|]  offers: tags["Team"]
    ignore_changes = [tags["Team"]]

## Hovering explains an entry, and says what an edit to an argument does.
$ editor <<'END' | tail -n +3
> start(); f = "my app/main.tf"
> visit(f)
> hover(f, "configuration.OAu|thToken")
> edit(f, ".OAuthToken]", '["OAuthToken"], stage[1], role_arn]')
> hover(f, 'na|me     = "release"')
> hover(f, "|role_arn =")
> hover(f, "config|uration = {")
> hover(f, 'own|er           = "AWS"')
> hover(f, 'own|er            = "ThirdParty"')
> hover(f, '"sta|ble"')
> hover(f, "life|cycle")
> END
In aws_codepipeline.release (hashicorp/aws 2.70.0):

| stage           a list of blocks; 2 written
| [0]             one block
| .action         a list of blocks; 1 written
| [0]             one block
| .configuration  a map of string
! .OAuthToken     matches nothing

It does nothing. stage[0].action[0].configuration is a map of string, and here only a string in brackets matches a map's key. Terraform accepts the entry, and it ignores nothing.
Write: stage[0].action[0].configuration["OAuthToken"]
my app/main.tf:
  59:22 notice[ignored-secret] stage[0].action[0].configuration["OAuthToken"]
name: An edit forces replacement.
role_arn: An edit updates the object in place.
On an existing object, edits are ignored by the entry role_arn, at main.tf:60.
stage[0].action[0].configuration: An edit updates the object in place.
Part of it is ignored by the entry stage[0].action[0].configuration["OAuthToken"], at main.tf:60.
stage[1].action[0].owner: An edit updates the object in place.
On an existing object, edits are ignored by the entry stage[1], at main.tf:60.
stage[0].action[0].owner: An edit updates the object in place.
no hover
no hover

## No message holds a secret, or a key of a secret map.
$ rm received; editor <<'END' > /dev/null
> start(); f = "secret/main.tf"
> visit(f, '''variable "token" {
>   type      = number
>   sensitive = true
>   default   = "CANARY-1"
> }
> resource "aws_db_instance" "db" {
>   instance_class = "x"
>   password       = "CANARY-2" + 1
>   tags           = sensitive({ CANARY3 = "CANARY-4" })
>   lifecycle { ignore_changes = [tags["canary3"], "password"] }
> }''')
> complete(f, 'tags["canary3"]', "tags.|")
> complete(f, 'tags["canary3"]', "|")
> hover(f, 'ta|gs["canary3"]')
> hover(f, "pass|word ")
> fix(f, '"password"')
> edit(f, '"CANARY-2" + 1', "CANARY-5 CANARY-6")
> frame(b'{"id": 1, "method": "CANARY-7"}'); frame(b'{CANARY-8'); settle()
> END
$ grep -c publishDiagnostics received | sed 's/^[1-9].*/some/'; grep -c CANARY received
some
0
[1]

## A faulty or oversized message gets the protocol's error, and the server goes on.
$ editor <<'END'
> start(); f = "my app/main.tf"
> frame(b'{"jsonrpc": ')
> frame(b'[1]')
> frame(b'{"id": 7}')
> frame(b'[' * 100000)
> raw(b"Content-Type: x\r\n\r\n")
> raw(b"Content-Length: -1\r\n\r\n{}")
> raw(b"content-length: 2\r\nContent-Type: x\r\n\r\n{} and more")
> frame(b" " * (65 << 20))
> visit(f)
> request("textDocument/hover", textDocument={"uri": uri(f)}, position={"line": "one"})
> print(request("textDocument/hover", textDocument={"uri": uri(f)}, position={"line": 999, "character": 999}))
> notify("didChange", f, contentChanges=[{"range": 1}])
> notify("didOpen", f, document={"text": 1})
> END
error -32700 for None: The message is not JSON.
error -32600 for None: A message needs a method.
error -32600 for 7: A message needs a method.
error -32700 for None: The message is not JSON.
error -32700 for None: The headers have no Content-Length.
error -32700 for None: The headers have no Content-Length.
error -32600 for None: A message needs a method.
error -32600 for None: A message may have at most 64 MiB.
my app/main.tf:
  59:22 warning[map-key-by-dot] stage[0].action[0].configuration.OAuthToken
error -32602 for asked: A parameter is missing or faulty.
None
error -32602 for None: A parameter is missing or faulty.
error -32602 for None: A parameter is missing or faulty.
