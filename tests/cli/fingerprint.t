## Without a key nothing is stored.
$ cp -r testdata/examples/fingerprint/. . && unset TFHUSH_KEY && export TF_VAR_token=first-token
$ rotations() { tfhush plan --json --detailed-exitcode "$@" >plan.json; echo "status $?"; grep -o '"rotations":\[[^]]*]' plan.json || :; }
$ tfhush fingerprint
error: No fingerprint key
  = TFHUSH_KEY is not set, and a digest without a key would let anyone try guesses. Make one with "openssl rand -hex 32", and keep it with your other secrets.
[1]
$ test ! -e .tfhush-fingerprints.json

## A file of version 1 stays readable, and is what is written for the same key and value.
$ export TFHUSH_KEY=an-example-key-of-32-characters.
$ tfhush fingerprint --json
{"file":".tfhush-fingerprints.json","recorded":1,"new":1,"changed":0,"unknown":0,"diagnostics":[]}
$ cmp .tfhush-fingerprints.json "$TOP/testdata/fingerprints-v1.json"
$ tfhush plan --fingerprints "$TOP/testdata/fingerprints-v1.json" --detailed-exitcode >/dev/null
$ rotations --fingerprints "$TOP/testdata/fingerprints-v1.json" --var token=second-token
status 2
"rotations":[{"path":"secret_string_wo","why":"It has changed since it was fingerprinted, but secret_string_wo_version has not, so apply will not send it."}]

## The digest is the documented HMAC.
$ python3 -c 'import hmac, json, os
> entry = json.load(open(".tfhush-fingerprints.json"))["fingerprints"][0]
> fields = ["value", entry["address"], entry["path"], json.dumps("first-token")]
> text = "".join(f"{len(field)}:{field}" for field in fields)
> print(hmac.new(os.environ["TFHUSH_KEY"].encode(), text.encode(), "sha256").hexdigest() == entry["digest"])'
True

## A raised version sends the value, and once that is applied the file is out of date.
$ rotations --var token=second-token --var token_version=2
status 2
$ sed 's/_version": 1/_version": 2/' terraform.tfstate >applied.tfstate
$ tfhush plan --state applied.tfstate --var token=second-token --var token_version=2 --detailed-exitcode >/dev/null
warning: Fingerprints are out of date
  = .tfhush-fingerprints.json is older than 1 of the write-only values in use, so a change to them goes unnoticed. Run "tfhush fingerprint" after each apply.

## An ignored version is not raised.
$ echo 'resource "aws_secretsmanager_secret_version" "token" {
>   lifecycle { ignore_changes = [secret_string_wo_version] }
> }' >override.tf
$ rotations --var token=second-token --var token_version=2; rm override.tf
status 2
"rotations":[{"path":"secret_string_wo","why":"It has changed since it was fingerprinted, but secret_string_wo_version has not, so apply will not send it."}]

## A move takes the fingerprint along.
$ mkdir moved && cp terraform.tfstate .tfhush-fingerprints.json moved
$ sed 's/_version" "token"/_version" "renamed"/' main.tf >moved/main.tf
$ echo 'moved {
>   from = aws_secretsmanager_secret_version.token
>   to   = aws_secretsmanager_secret_version.renamed
> }' >>moved/main.tf
$ rotations moved
status 2
$ rotations moved --var token=second-token
status 2
"rotations":[{"path":"secret_string_wo","why":"It has changed since it was fingerprinted, but secret_string_wo_version has not, so apply will not send it."}]

## A missing key and a wrong one are named, and the file is left alone.
$ TFHUSH_KEY= tfhush plan --detailed-exitcode | grep -B1 TFHUSH_KEY
  ? .tfhush-fingerprints.json
    # TFHUSH_KEY is not set, so a write-only value that has changed goes unnoticed.
$ TFHUSH_KEY=another-key-that-is-long-enough tfhush plan
error: Wrong fingerprint key
  = TFHUSH_KEY is not the key that .tfhush-fingerprints.json was made with. To start again with this key, delete that file and run "tfhush fingerprint".
[1]
$ TFHUSH_KEY=another-key-that-is-long-enough tfhush fingerprint 2>/dev/null
[1]
$ cmp .tfhush-fingerprints.json "$TOP/testdata/fingerprints-v1.json"

## A later format, and a damaged file.
$ echo '{"format_version": 2, "fingerprints": {}}' >later.json; tfhush plan --fingerprints later.json
error: Fingerprint file is too new
  = later.json is in a later format than version 1. Upgrade tfhush.
[1]
$ echo '{"format_version": 1}' >bare.json; tfhush fingerprint --fingerprints bare.json
error: Invalid fingerprint file
  = bare.json lacks its format_version or key_check.
[1]

## Recording a value whose version stayed the same is pointed out.
$ tfhush fingerprint --var token=second-token
warning: Recorded a value that may not have been sent
  = secret_string_wo of aws_secretsmanager_secret_version.token has changed, but its version has not. Raise the version and apply.
Recorded 1 (0 new, 1 changed) in .tfhush-fingerprints.json.
$ rotations --var token=second-token
status 0

## A rule's write_only path has its diff dropped, and its fingerprint still tells.
$ mkdir ruled && cd ruled
$ echo 'variable "token" {}
> resource "terraform_data" "hook" {
>   input = { token = var.token }
> }' >main.tf
$ echo 'rule "token" { write_only = [input.token] }' >.tfhush.hcl
$ echo '{"version": 4, "resources": [
>   {"mode": "managed", "type": "terraform_data", "name": "hook", "instances": [{"attributes":
>     {"id": "1", "input": {"value": {"token": "****"}, "type": ["object", {"token": "string"}]}}}]}]}' >terraform.tfstate
$ tfhush fingerprint
Recorded 1 (1 new, 0 changed) in .tfhush-fingerprints.json.
$ rotations
status 0
$ rotations --var token=second-token
status 2
"rotations":[{"path":"input.token","why":"It has changed since it was fingerprinted."}]
$ grep -c -e first-token -e second-token .tfhush-fingerprints.json plan.json
.tfhush-fingerprints.json:0
plan.json:0
[1]
