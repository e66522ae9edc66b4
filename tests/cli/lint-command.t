## Fixes, settings, comments, exit statuses and formats.
$ fresh() { cat > main.tf <<'END'
> resource "aws_instance" "web" {
>   tags = { Name = "web" }
>   lifecycle {
>     ignore_changes = [
>       "ami", # built nightly
>       tags.Name,
>       ami,
>     ]
>   }
> }
> END
> }
$ last() { tfhush lint "$@" > out; status=$?; tail -n 1 out; return $status; }
$ fresh; last
2 warnings, 1 notice. --fix repairs 2. 1 fix may change the plan, and waits for --fix --unsafe-fixes. --verbose lists notices.
[2]
$ for level in notice warning error never; do last --fail-on $level > /dev/null; echo "$level $?"; done
notice 2
warning 2
error 0
never 0
$ tfhush lint --fail-on worse
error: Invalid option
  = --fail-on takes notice, warning, error or never.
[1]
$ tfhush lint --unsafe-fixes
error: Invalid option
  = --unsafe-fixes goes with --fix or --diff.
[1]
$ tfhush lint missing
error: Cannot find the path
  = "missing": No such file or directory.
[1]

## --diff writes nothing, and is what --fix then does.
$ tfhush lint --diff
--- main.tf
+++ main.tf
@@ -5 +5 @@
-      "ami", # built nightly
+      ami, # built nightly
@@ -7 +6,0 @@
-      ami,
--fix would make 2 fixes in 1 file. 1 warning would be left. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
[2]
$ last --fix
Made 2 fixes in 1 file. 1 warning left. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
[2]
$ last --fix --unsafe-fixes
Made 1 fix in 1 file. Nothing is left.
$ last --fix --unsafe-fixes; cat main.tf
No findings.
resource "aws_instance" "web" {
  tags = { Name = "web" }
  lifecycle {
    ignore_changes = [
      ami, # built nightly
      tags["Name"],
    ]
  }
}

## A link stays a link, and a file keeps its mode, its byte order mark and its CRLF.
$ fresh; mkdir kept; { printf '\357\273\277'; sed 's/$/\r/' main.tf; } > kept/real; chmod 640 kept/real; ln -s real kept/main.tf
$ last --fix --unsafe-fixes kept
Made 3 fixes in 1 file. Nothing is left.
$ test -L kept/main.tf && ls -l kept/real | cut -c1-10; head -c 3 kept/real | od -An -tx1; tr '\r' '<' < kept/real | sed -n 4,7p
-rw-r-----
 ef bb bf
    ignore_changes = [<
      ami, # built nightly<
      tags["Name"],<
    ]<

## A changed line that holds a secret is not shown.
$ mkdir secret; echo '{"resource": {"aws_iam_server_certificate": {"a": {"certificate_body": "x", "private_key": "hunter2", "lifecycle": {"ignore_changes": ["tags.a"]}}}}}' > secret/main.tf.json
$ tfhush lint --diff --unsafe-fixes secret
--- secret/main.tf.json
+++ secret/main.tf.json
@@ -1 +1 @@
-(not shown: the line holds a secret)
+(not shown: the line holds a secret)
--fix would make 1 fix in 1 file. Nothing would be left.
[2]
$ for format in text json sarif github; do tfhush lint --format $format secret; done | grep -c hunter2
0
[1]

## A comment covers its line, or the next; and all of a block or list that starts there.
$ mkdir quiet; cat > quiet/main.tf <<'END'
> # tfhush-ignore: map-key-by-dot, quoted-path they are, for now, as they are
> # More words.
> resource "aws_instance" "whole" {
>   lifecycle { ignore_changes = [tags.a, "ami"] }
> }
> resource "aws_instance" "lines" {
>   lifecycle {
>     ignore_changes = [ // tfhush-ignore: quoted-path
>       tags.a, # tfhush-ignore: map-key-by-dot
>       tags.b,
>       /* tfhush-ignore: map-key-by-dot */
>       tags.c,
>       tags.d, # tfhush-ignore: key-case another rule
>       "ami",
>     ]
>   }
> }
> END
$ tfhush lint --diff --unsafe-fixes quiet
--- quiet/main.tf
+++ quiet/main.tf
@@ -10 +10 @@
-      tags.b,
+      tags["b"],
@@ -13 +13 @@
-      tags.d, # tfhush-ignore: key-case another rule
+      tags["d"], # tfhush-ignore: key-case another rule
--fix would make 2 fixes in 1 file. Nothing would be left.
[2]

## The nearest rules file switches and regrades rules.
$ printf 'lint {\n  quoted-path = "off"\n  map-key-by-dot = "notice"\n  duplicate-entry = "off"\n}\n' > .tfhush.hcl
$ last
1 notice. 1 fix may change the plan, and waits for --fix --unsafe-fixes. --verbose lists notices.
$ printf 'lint {\n  map-key-by-dot = "error"\n}\n' > quiet/.tfhush.hcl
$ last . quiet
2 errors, 1 notice. 3 fixes may change the plan, and wait for --fix --unsafe-fixes. --verbose lists notices.
[2]
$ last --rules .tfhush.hcl . quiet
3 notices. 3 fixes may change the plan, and wait for --fix --unsafe-fixes. --verbose lists notices.
$ printf 'lint {\n  quoted-paths = "off"\n}\n' > .tfhush.hcl
$ tfhush lint --fix
error: Unknown lint rule
 --> .tfhush.hcl:2:3
2 |   quoted-paths = "off"
  |   ^^^^^^^^^^^^
  = There is no lint rule "quoted-paths". Did you mean "quoted-path"? `tfhush lint --explain all` lists them.
[1]

## Paths in rules are held against the types that the rule is for.
$ cat > .tfhush.hcl <<'END'
> rule "right" {
>   type           = "aws_*"
>   ignore_changes = [tags.a, tags["a:*"], user_data.a[*].b, ebs_block_device[{ iops = 1 }]["tags"]]
> }
> rule "wrong" {
>   type        = "aws_instance"
>   hide_output = [user_dat, ebs_block_device[{ iop = 1 }], root_block_device[1], monitoring.x]
> }
> rule "elsewhere" {
>   type       = "aws_codepipeline"
>   write_only = [stage.action[*].configuration["OAuthToken"]]
> }
> rule "misspelt" {
>   type        = "aws_instanse"
>   hide_output = [ami]
> }
> END
$ tfhush lint | grep -A 5 -F '[rule-path]' | grep '  = '
  = aws_instance has nothing named "user_dat".
  = suggestion: Write user_data
  = An element of ebs_block_device has nothing named "iop".
  = root_block_device is a list of at most 1 block, and positions start at 0.
  = suggestion: Write root_block_device[0]
  = monitoring is a bool, and has no parts.
   = stage is a list of blocks, so [*] or a position comes next.
   = suggestion: Write stage[*].action[*].configuration["OAuthToken"]
   = There is no resource type "aws_instanse". Did you mean "aws_instance"?
$ rm .tfhush.hcl

## Formats for programs, with a name and a key that mean something to them.
$ mkdir 'a b,c'; printf 'resource "aws_instance" "a" {\n  lifecycle { ignore_changes = [tags["%%0A::é](x){0}\\u001b"], self.ami] }\n}\n' > 'a b,c/main.tf'
$ tfhush lint --format github 'a b,c'
::warning file=a b%2Cc/main.tf,line=2,endLine=2,col=33,endColumn=60,title=Wildcard in a key (key-wildcard)::Terraform has no wildcards. It looks for a key that is exactly "%250A::é](x){0}\u001b". Terraform accepts the entry, and it ignores nothing. This rule in .tfhush.hcl ignores just that, in tfhush's own reports:%0A  rule "a" {%0A    type           = "aws_instance"%0A    ignore_changes = [tags["%250A::é](x){0}\u001b"]]%0A  }%0AWrite tags, to ignore all of it
::error file=a b%2Cc/main.tf,line=2,endLine=2,col=62,endColumn=70,title=Path starts with the resource itself (address-prefix)::A path starts inside the resource, at the name of an argument or block.%0AWrite ami
[2]
$ tfhush validate --format github 'a b,c'
::error file=a b%2Cc/main.tf,line=2,endLine=2,col=62,endColumn=70,title=Path starts with the resource itself (address-prefix)::A path starts inside the resource, at the name of an argument or block.%0AWrite ami
[1]
$ tfhush lint --format sarif 'a b,c' | python3 -c 'import json, sys
> log = json.load(sys.stdin)
> run, = log["runs"]
> print(log["version"], run["tool"]["driver"]["name"], [rule["id"] for rule in run["tool"]["driver"]["rules"]])
> for result in run["results"]: print(json.dumps(result))'
2.1.0 tfhush ['key-wildcard', 'address-prefix']
{"ruleId": "key-wildcard", "level": "warning", "message": {"text": "Wildcard in a key. Terraform has no wildcards. It looks for a key that is exactly \"%0A::\u00e9\\](x){{0}}\\u001b\". Terraform accepts the entry, and it ignores nothing. This rule in .tfhush.hcl ignores just that, in tfhush's own reports:\n  rule \"a\" {{\n    type           = \"aws_instance\"\n    ignore_changes = [tags[\"%0A::\u00e9\\](x){{0}}\\u001b\"]]\n  }}\nWrite tags, to ignore all of it"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "a%20b%2Cc/main.tf"}, "region": {"startLine": 2, "startColumn": 33, "endLine": 2, "endColumn": 60}}}]}
{"ruleId": "address-prefix", "level": "error", "message": {"text": "Path starts with the resource itself. A path starts inside the resource, at the name of an argument or block.\nWrite ami"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "a%20b%2Cc/main.tf"}, "region": {"startLine": 2, "startColumn": 62, "endLine": 2, "endColumn": 70}}}], "fixes": [{"description": {"text": "Write ami"}, "artifactChanges": [{"artifactLocation": {"uri": "a%20b%2Cc/main.tf"}, "replacements": [{"deletedRegion": {"startLine": 2, "startColumn": 62, "endLine": 2, "endColumn": 70}, "insertedContent": {"text": "ami"}}]}]}]}

## Every module's rules file is checked, findings or not, and none applies past a repository's root.
$ mkdir -p nest/a/b nest/other/.git && cd nest
$ echo 'locals { a = 1 }' > a/b/main.tf; echo 'lint { no-such-rule = "off" }' > a/.tfhush.hcl
$ tfhush lint -r
error: Unknown lint rule
 --> a/.tfhush.hcl:1:8
1 | lint { no-such-rule = "off" }
  |        ^^^^^^^^^^^^
  = There is no lint rule "no-such-rule". `tfhush lint --explain all` lists them.
[1]
$ rm a/.tfhush.hcl; echo 'lint { quoted-path = "off" }' > .tfhush.hcl
$ printf 'resource "terraform_data" "a" {\n  lifecycle { ignore_changes = ["input"] }\n}\n' | tee a/b/main.tf > other/main.tf
$ tfhush lint -r | grep -e '-->'
 --> other/main.tf:2:33

## A diff shows no line with a secret.
$ printf '{"resource": {"terraform_data": {"a": {"input": "${sensitive(\\"hunter2\\")}", "lifecycle": {"ignore_changes": ["inptu"]}}}}}\n' > other/main.tf.json; rm other/main.tf
$ tfhush lint --diff other 2>&1 | grep '^[-+][^-+]'
-(not shown: the line holds a secret)
+(not shown: the line holds a secret)
