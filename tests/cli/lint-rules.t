## The manual is the table of rules.
$ tfhush lint --explain all > manual
$ sed -n '/^| Rule |/,$p' "$TOP/docs/lint-rules.md" | diff - manual

$ tfhush lint --explain map-key-by-dots
error: Unknown lint rule
  = There is no lint rule "map-key-by-dots". Did you mean "map-key-by-dot"? `tfhush lint --explain all` lists them.
[1]

## Each rule on its own example, then what the fixes make of it.
$ example() { tfhush lint --explain "$1" | sed -n '/^```hcl/,/^```$/p' | grep -v '```'; }
$ fix() { tfhush lint --verbose "$1"; tfhush lint --diff --unsafe-fixes "$1" 2>&1 | grep -E '^[-+] '; :; }
$ show() { mkdir "$1"; example "$1" > "$1/main.tf"; fix "$1"; }

$ show map-key-by-dot
warning[map-key-by-dot]: Map key written after a dot
 --> map-key-by-dot/main.tf:5:23
5 |     ignore_changes = [tags.Name]
  |                       ^^^^^^^^^
  = tags is a map of string, and here only a string in brackets matches a map's key. Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Write tags["Name"]

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [tags.Name]
+    ignore_changes = [tags["Name"]]

$ show attribute-by-key
warning[attribute-by-key]: Attribute written as a map key
 --> attribute-by-key/main.tf:5:23
5 |     ignore_changes = [input["spec"].replicas]
  |                       ^^^^^^^^^^^^^^^^^^^^^^
  = input is an object, not a map. Only a dot reaches what it holds. Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Write input.spec.replicas

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [input["spec"].replicas]
+    ignore_changes = [input.spec.replicas]

$ show invalid-index
warning[invalid-index]: Index picks no element
 --> invalid-index/main.tf:8:23
8 |     ignore_changes = [root_block_device["0"].volume_size]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = root_block_device is a list of at most 1 block, and only a whole number without quotes picks one of its elements. Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Write root_block_device[0].volume_size

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [root_block_device["0"].volume_size]
+    ignore_changes = [root_block_device[0].volume_size]

$ show index-out-of-range
warning[index-out-of-range]: Position can never exist
 --> index-out-of-range/main.tf:8:23
8 |     ignore_changes = [root_block_device[1].volume_size]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = root_block_device is a list of at most 1 block and positions start at 0, so root_block_device[1] never exists. Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Write root_block_device[0].volume_size

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [root_block_device[1].volume_size]
+    ignore_changes = [root_block_device[0].volume_size]

$ show not-written
warning[not-written]: Path is not in the configuration
 --> not-written/main.tf:3:23
3 |     ignore_changes = [root_block_device[0].volume_size]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = No root_block_device block is written. A path applies only where the configuration has each step but the last. Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Write root_block_device

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [root_block_device[0].volume_size]
+    ignore_changes = [root_block_device]

$ show key-case
warning[key-case]: Key differs in case from the configured one
 --> key-case/main.tf:5:23
5 |     ignore_changes = [tags["name"]]
  |                       ^^^^^^^^^^^^
  = Keys are case-sensitive. tags has the key "Name", and none that is "name". Changes to the configured key still show.
  = unsafe fix: Write tags["Name"]

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [tags["name"]]
+    ignore_changes = [tags["Name"]]

$ show key-in-sibling
warning[key-in-sibling]: Key is configured in another block
 --> key-in-sibling/main.tf:5:23
5 |     ignore_changes = [input[0]["token"]]
  |                       ^^^^^^^^^^^^^^^^^
  = input[0] has no key "token", but input[1] has. Positions count from 0, in the order written. Changes to the configured key still show.
  = unsafe fix: Write input[1]["token"]

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [input[0]["token"]]
+    ignore_changes = [input[1]["token"]]

$ show key-wildcard
warning[key-wildcard]: Wildcard in a key
 --> key-wildcard/main.tf:5:23
5 |     ignore_changes = [tags["kubernetes.io/*"]]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^
  = Terraform has no wildcards. It looks for a key that is exactly "kubernetes.io/*". Terraform accepts the entry, and it ignores nothing. This rule in .tfhush.hcl ignores just that, in tfhush's own reports:
  =   rule "example" {
  =     type           = "aws_cloudwatch_log_group"
  =     ignore_changes = [tags["kubernetes.io/*"]]
  =   }
  = suggestion: Write tags, to ignore all of it

1 warning.

$ mkdir overridden; example overridden-list > both
$ sed "/^# override/,\$d" both > overridden/main.tf; sed "1,/^# override/d" both > overridden/override.tf
$ fix overridden
warning[overridden-list]: Entry is lost to an override file
 --> overridden/main.tf:5:23
5 |     ignore_changes = [tags]
  |                       ^^^^
  = The list in overridden/override.tf replaces this one whole, and has no such entry.

1 warning.

$ show hides-too-much
warning[hides-too-much]: Entry hides more than it names
 --> hides-too-much/main.tf:8:23
8 |     ignore_changes = [root_block_device["volume_size"]]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = root_block_device is a list of at most 1 block, not a map. Terraform drops the ["volume_size"] and ignores all of root_block_device, so it also hides changes to volume_type.
  = unsafe fix: Write root_block_device[0].volume_size

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [root_block_device["volume_size"]]
+    ignore_changes = [root_block_device[0].volume_size]

$ show legacy-path
error[legacy-path]: Path is in the form of Terraform 0.11
 --> legacy-path/main.tf:8:23
8 |     ignore_changes = ["root_block_device.0.tags.Backup", "root_block_device.0.tags.%"]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = Since Terraform 0.12, a position and a map key each stand in brackets, as in stage[0].name and tags["Name"].
  = fix: Write root_block_device[0].tags["Backup"]

error[legacy-path]: Path is in the form of Terraform 0.11
 --> legacy-path/main.tf:8:58
8 |     ignore_changes = ["root_block_device.0.tags.Backup", "root_block_device.0.tags.%"]
  |                                                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = Terraform 0.11 stored the size of a collection under "%". There is no such attribute now, and the other entry for this collection needs none.
  = fix: Remove the entry

2 errors. --fix repairs 2.
-    ignore_changes = ["root_block_device.0.tags.Backup", "root_block_device.0.tags.%"]
+    ignore_changes = [root_block_device[0].tags["Backup"]]

$ show all-spelling
error[all-spelling]: Wrong spelling of all
 --> all-spelling/main.tf:3:23
3 |     ignore_changes = [all]
  |                       ^^^
  = In a list, all is taken for the name of an argument. To ignore every argument, the keyword all stands in place of the list.
  = fix: Write ignore_changes = all

1 error. --fix repairs 1.
-    ignore_changes = [all]
+    ignore_changes = all

$ show wildcard-path
error[wildcard-path]: Path has a wildcard
 --> wildcard-path/main.tf:8:23
8 |     ignore_changes = [root_block_device[*].volume_size]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = Terraform takes no splat or pattern here: each name, position and key needs an entry of its own.
  = fix: Write root_block_device[0].volume_size

1 error. --fix repairs 1.
-    ignore_changes = [root_block_device[*].volume_size]
+    ignore_changes = [root_block_device[0].volume_size]

$ show not-static
error[not-static]: Entry is not a path
 --> not-static/main.tf:3:23
3 |     ignore_changes = [lower("TAGS")]
  |                       ^^^^^^^^^^^^^
  = Terraform reads ignore_changes before it evaluates anything, so each entry is the bare name of an argument, followed by dots and indices. To ignore different things in different cases, write the resource twice with count, or use a rule in .tfhush.hcl with `tfhush expand`.

1 error.

$ show address-prefix
error[address-prefix]: Path starts with the resource itself
 --> address-prefix/main.tf:5:23
5 |     ignore_changes = [self.tags]
  |                       ^^^^^^^^^
  = A path starts inside the resource, at the name of an argument or block.
  = fix: Write tags

1 error. --fix repairs 1.
-    ignore_changes = [self.tags]
+    ignore_changes = [tags]

$ show unknown-name
error[unknown-name]: No such argument or block
 --> unknown-name/main.tf:8:23
8 |     ignore_changes = [volume_size]
  |                       ^^^^^^^^^^^
  = aws_instance has no argument or block named "volume_size".
  = fix: Write root_block_device[0].volume_size

1 error. --fix repairs 1.
-    ignore_changes = [volume_size]
+    ignore_changes = [root_block_device[0].volume_size]

$ show missing-index
error[missing-index]: List needs a position
 --> missing-index/main.tf:8:23
8 |     ignore_changes = [root_block_device.volume_size]
  |                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = root_block_device is a list of at most 1 block, so a position such as [0] must come before a name, even though there is only one.
  = fix: Write root_block_device[0].volume_size

1 error. --fix repairs 1.
-    ignore_changes = [root_block_device.volume_size]
+    ignore_changes = [root_block_device[0].volume_size]

$ show path-into-set
error[path-into-set]: Path leads into a set
 --> path-into-set/main.tf:3:23
3 |     ignore_changes = [ingress[0].cidr_blocks]
  |                       ^^^^^^^^^^^^^^^^^^^^^^
  = ingress is a set of objects. A set's elements have no position or key, so no path leads in. This rule in .tfhush.hcl ignores just that, in tfhush's own reports:
  =   rule "example" {
  =     type           = "aws_security_group"
  =     ignore_changes = [ingress[*].cidr_blocks]
  =   }
  = suggestion: Write ingress, to ignore all of it

1 error.

$ show path-into-text
error[path-into-text]: Path leads into a plain value
 --> path-into-text/main.tf:5:23
5 |     ignore_changes = [policy.Statement]
  |                       ^^^^^^^^^^^^^^^^
  = policy is a string, and has no parts, even if it holds JSON or YAML. This rule in .tfhush.hcl ignores just that, in tfhush's own reports:
  =   rule "example" {
  =     type           = "aws_iam_policy"
  =     ignore_changes = [policy.Statement]
  =   }
  = suggestion: Write policy, to ignore all of it

1 error.

$ show rule-in-lifecycle
error[rule-in-lifecycle]: Not an argument of lifecycle
 --> rule-in-lifecycle/main.tf:5:5
5 |     hide_output = [tags["Name"]]
  |     ^^^^^^^^^^^
  = Terraform has no hide_output. This rule in .tfhush.hcl does it, in tfhush's own reports:
  =   rule "example" {
  =     type        = "aws_cloudwatch_log_group"
  =     hide_output = [tags["Name"]]
  =   }

1 error.

$ show quoted-path
warning[quoted-path]: Path is written as a string
 --> quoted-path/main.tf:5:23
5 |     ignore_changes = ["tags"]
  |                       ^^^^^^
  = Quoted paths are deprecated. The bare path means the same.
  = fix: Write tags

1 warning. --fix repairs 1.
-    ignore_changes = ["tags"]
+    ignore_changes = [tags]

$ show duplicate-entry
notice[duplicate-entry]: Entry is repeated
 --> duplicate-entry/main.tf:5:29
5 |     ignore_changes = [tags, tags]
  |                             ^^^^
  = tags is in this list already.
  = fix: Remove the entry

1 notice. --fix repairs 1.
-    ignore_changes = [tags, tags]
+    ignore_changes = [tags]

$ show subsumed-entry
notice[subsumed-entry]: Entry is covered by another
 --> subsumed-entry/main.tf:5:29
5 |     ignore_changes = [tags, tags["Name"]]
  |                             ^^^^^^^^^^^^
  = This list ignores all of tags.
  = fix: Remove the entry

1 notice. --fix repairs 1.
-    ignore_changes = [tags, tags["Name"]]
+    ignore_changes = [tags]

$ show computed-only
warning[computed-only]: Attribute cannot be configured
 --> computed-only/main.tf:3:23
3 |     ignore_changes = [arn]
  |                       ^^^
  = Only the provider sets arn. ignore_changes edits the configured values, and cannot keep this one from changing or from turning "known after apply". Terraform accepts the entry, and it ignores nothing.
  = unsafe fix: Remove the entry

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [arn]

$ show write-only-entry
warning[write-only-entry]: Argument is write-only
 --> write-only-entry/main.tf:8:23
8 |     ignore_changes = [value_wo]
  |                       ^^^^^^^^
  = value_wo is write-only: it is never stored, so it is never compared. Terraform accepts the entry, and it ignores nothing.
  = fix: Remove the entry

1 warning. --fix repairs 1.
-    ignore_changes = [value_wo]

$ show empty-list
notice[empty-list]: List is empty
 --> empty-list/main.tf:3:5
3 |     ignore_changes = []
  |     ^^^^^^^^^^^^^^
  = It ignores nothing.
  = fix: Remove ignore_changes

1 notice. --fix repairs 1.
-    ignore_changes = []

$ show trigger-fails
error[trigger-fails]: Trigger fails in a plan
 --> trigger-fails/main.tf:7:29
7 |     replace_triggered_by = [terraform_data.source.inptu]
  |                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = terraform_data has no argument or block named "inptu". Terraform notices only once the watched resource changes.
  = fix: Write input as the attribute

1 error. --fix repairs 1.
-    replace_triggered_by = [terraform_data.source.inptu]
+    replace_triggered_by = [terraform_data.source.input]

$ show trigger-never-fires
warning[trigger-never-fires]: Trigger never fires
 --> trigger-never-fires/main.tf:7:29
7 |     replace_triggered_by = [terraform_data.source.input.release]
  |                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = input is a map of string, and here only a string in brackets matches a map's key. Terraform accepts the trigger, and never sees a change in it.
  = unsafe fix: Write input["release"] as the attribute

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    replace_triggered_by = [terraform_data.source.input.release]
+    replace_triggered_by = [terraform_data.source.input["release"]]

$ show perpetual-diff
warning[perpetual-diff]: Value differs on every run
 --> perpetual-diff/main.tf:2:3
2 |   tags = { Name = "audit", Created = timestamp() }
  |   ^^^^
  = tags["Created"] takes a value from a function such as timestamp() or uuid(), so every plan will change aws_cloudwatch_log_group.example.
  = unsafe fix: Add tags["Created"] to ignore_changes

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
+  lifecycle {
+    ignore_changes = [tags["Created"]]
+  }

$ show rotating-trigger
warning[rotating-trigger]: Rotation never fires this trigger
 --> rotating-trigger/main.tf:9:29
9 |     replace_triggered_by = [time_rotating.monthly]
  |                             ^^^^^^^^^^^^^^^^^^^^^
 ::: rotating-trigger/main.tf:1:1
1 | resource "time_rotating" "monthly" {
  | ---------------------------------- created anew
  = When its time is up, time_rotating.monthly is created anew, and a trigger fires only for an update or a replacement. Put its id in the input of a terraform_data and watch that, or use it in keepers.

1 warning.

$ show two-owners
warning[two-owners]: One thing has two owners
  --> two-owners/main.tf:4:3
 4 |   route {
   |   ^^^^^
  ::: two-owners/main.tf:10:1
10 | resource "aws_route" "partner" {
   | ------------------------------ the other owner
   = aws_route_table.example manages its routes in "route", and aws_route.partner changes that from outside, so each apply undoes the last. Keep one owner: only "route", or only separate resources.

1 warning.

$ show autoscaled-count
warning[autoscaled-count]: An autoscaler owns this count
 --> autoscaled-count/main.tf:3:3
3 |   node_count = 2
  |   ^^^^^^^^^^
 ::: autoscaled-count/main.tf:5:3
5 |   autoscaling {
  |   ----------- the autoscaler
  = An autoscaler scales the nodes of google_container_node_pool.example, and every apply sets "node_count" back to what is written. Ignore it, so that it is only the value to start with.
  = unsafe fix: Add node_count to ignore_changes

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
+  lifecycle {
+    ignore_changes = [node_count]
+  }

$ show stored-differently
warning[stored-differently]: Value is stored in another form
 --> stored-differently/main.tf:4:3
4 |   security_groups = ["sg-0123"]
  |   ^^^^^^^^^^^^^^^
  = The provider reads back the names of groups there, and not their ids, so "security_groups" of aws_instance.example never matches. Write vpc_security_group_ids in place of security_groups.

1 warning.

$ show deferred-read
warning[deferred-read]: depends_on leads to a replacement
 --> deferred-read/main.tf:4:3
4 |   depends_on = [terraform_data.migrate]
  |   ^^^^^^^^^^
 ::: deferred-read/main.tf:8:3
8 |   name = "orders-${data.aws_caller_identity.me.account_id}"
  |   ---- forces replacement
  = Whenever what it names has a change pending, data.aws_caller_identity.me is not read until the apply. Then name of aws_cloudwatch_log_group.example is unknown, which forces its replacement. Refer to an attribute of what it names, in place of the data source or of depends_on.

1 warning.

$ show order-overruled
warning[order-overruled]: create_before_destroy = false is overruled
  --> order-overruled/main.tf:6:5
 6 |     create_before_destroy = false
   |     ^^^^^^^^^^^^^^^^^^^^^
  ::: order-overruled/main.tf:14:5
14 |     create_before_destroy = true
   |     --------------------- the dependant
   = terraform_data.runner depends on local_file.example and has create_before_destroy, which Terraform passes on to all that it depends on. So the new object is made first here too, and the old one is destroyed after it. Take create_before_destroy off the dependant, or make sure that the two objects can exist side by side.

1 warning.

$ show name-collision
warning[name-collision]: Fixed name collides with create_before_destroy
 --> name-collision/main.tf:2:3
2 |   name = "web"
  |   ^^^^
 ::: name-collision/main.tf:6:5
6 |     create_before_destroy = true
  |     --------------------- the new object comes first
  = When aws_lb_target_group.example is replaced, the new object is made while the old one still has this name, so the apply fails. Write name_prefix, or take create_before_destroy off.

1 warning.

$ show ignored-secret
notice[ignored-secret]: Ignored value holds a secret
 --> ignored-secret/main.tf:6:23
6 |     ignore_changes = [private_key]
  |                       ^^^^^^^^^^^
  = When the secret in private_key is rotated in the configuration, no change is planned and the new one is not sent.

1 notice.

$ show ignored-wo-version
notice[ignored-wo-version]: Write-only value can no longer be rotated
 --> ignored-wo-version/main.tf:8:23
8 |     ignore_changes = [value_wo_version]
  |                       ^^^^^^^^^^^^^^^^
  = value_wo is sent only when this version changes. Raising it now plans nothing.

1 notice.

$ show write-only-twin
notice[write-only-twin]: Secret has a write-only twin
 --> write-only-twin/main.tf:4:3
4 |   value = (sensitive)
  |   ^^^^^
  = value is saved in the state and in plan files. In hashicorp/aws 6.46.0, value_wo takes the same value and is saved in neither.

1 notice.

$ show ignore-all
notice[ignore-all]: Every argument is ignored
 --> ignore-all/main.tf:6:22
6 |     ignore_changes = all
  |                      ^^^
  = Once aws_cloudwatch_log_group.example exists, no edit of retention_in_days and tags is applied.

1 notice.

$ show wrong-tag-map
warning[wrong-tag-map]: Tag is ignored in the wrong map
 --> wrong-tag-map/main.tf:5:23
5 |     ignore_changes = [tags_all["Name"]]
  |                       ^^^^^^^^^^^^^^^^
  = The resource sets this tag itself, so a change to it still shows in tags.
  = unsafe fix: Write tags["Name"]

1 warning. 1 fix may change the plan, and waits for --fix --unsafe-fixes.
-    ignore_changes = [tags_all["Name"]]
+    ignore_changes = [tags["Name"]]

$ mkdir crlf; example crlf-heredoc | sed 's/$/\r/' > crlf/main.tf; fix crlf
notice[crlf-heredoc]: Heredoc has CRLF line ends
 --> crlf/main.tf:2:11
2 |   input = <<-EOT
  |           ^^^^^^
  = They are part of its value, so a checkout with LF plans a change. Save the file with LF, and put `*.tf text eol=lf` in .gitattributes.

1 notice.

$ mkdir rules; example rule-path > rules/.tfhush.hcl; touch rules/main.tf; fix rules
warning[rule-path]: Path in a rule matches nothing
 --> rules/.tfhush.hcl:4:21
4 |   ignore_changes = [ingress.cidr_blocks]
  |                     ^^^^^^^^^^^^^^^^^^^
  = ingress is a set of objects, so [*] or [{ name = value }] comes next.
  = suggestion: Write ingress[*].cidr_blocks

1 warning.

$ show unknown-suppression
warning[unknown-suppression]: Comment suppresses nothing
 --> unknown-suppression/main.tf:1:18
1 | # tfhush-ignore: ignore-al it is managed elsewhere
  |                  ^^^^^^^^^
  = There is no lint rule "ignore-al". Did you mean "ignore-all"? `tfhush lint --explain all` lists them.

1 warning.

$ show module-not-installed
notice[module-not-installed]: Module is not installed
 --> module-not-installed/main.tf:1:1
1 | module "example" {
  | ^^^^^^^^^^^^^^^^
  = There is no copy in .terraform, so the inputs of module.example and of other calls with its source are not checked, and their outputs are unknown. "terraform get" installs it.

1 notice.

$ show no-schema
notice[no-schema]: No schema for the provider
 --> no-schema/main.tf:1:1
1 | resource "example_thing" "example" {}
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = The arguments of resources from hashicorp/example are not checked. To add its schema, run: terraform providers schema -json | tfhush schema import -

1 notice.


## The example of each of validation's rules draws that rule.
$ for rule in syntax undeclared declared-twice missing-module unknown-type unsupported-argument missing-argument unsupported-attribute wrong-value invalid-expression quoted-reference validate; do show $rule | head -1; done
error[syntax]: Unclosed bracket
error[undeclared]: Undeclared variable
error[declared-twice]: Declared twice
error[missing-module]: Module folder is missing
error[unknown-type]: Unknown resource type
error[unsupported-argument]: Unsupported argument
error[missing-argument]: Missing required argument
error[unsupported-attribute]: Unsupported attribute
error[wrong-value]: Value of the wrong type
error[invalid-expression]: Too many arguments
warning[quoted-reference]: Reference in quotes
error[validate]: Cycle
