## What is not known offline is a symbol: the same on both sides while what it comes from stays.
$ . "$TOP/tests/cli/diff.sh"
$ base <<'E'
> variable "env" {}
> variable "tags" { type = map(string) }
> variable "size" { type = number }
> resource "aws_subnet" "a" { vpc_id = "vpc-1" }
> resource "aws_subnet" "b" { vpc_id = "vpc-2" }
> resource "aws_instance" "web" {
>   ami           = "ami-1"
>   instance_type = var.env == "prod" ? "m5.large" : "t3.small"
>   subnet_id     = aws_subnet.a.id
>   tags          = merge(var.tags, { Name = "${var.env}-web", Built = timestamp() })
>   root_block_device { volume_size = var.size }
> }
> E
$ edit 's/"${var.env}-web"/local.name/; $a locals { name = format("%s-web", var.env) }'
Against HEAD: no changes.
$ edit 's/var.env == "prod" ? "m5.large" : "t3.small"/"prod" != var.env ? "t3.small" : "m5.large"/'
Against HEAD: no changes.
$ edit 's/aws_subnet.a.id/aws_subnet.b.id/'
Destroyed or replaced:
  # aws_instance.web must be replaced
  # (subnet_id, which forces it, is edited at main.tf:9)
-/+ resource "aws_instance" "web" {
      ~ subnet_id = aws_subnet.a.id -> aws_subnet.b.id # forces replacement
    }
Against HEAD: 1 to replace.
$ edit 's/-web"/-app"/'
Updated:
  # aws_instance.web will be updated in-place
  # (tags is edited at main.tf:10)
  ~ resource "aws_instance" "web" {
      ~ tags     = {
          ~ "Name" = "${var.env}-web" -> "${var.env}-app"
        }
      ~ tags_all = {
          ~ "Name" = "${var.env}-web" -> "${var.env}-app"
        }
    }
Against HEAD: 1 to update.

## A difference that rests on a symbol says so. A value pins the symbol down.
$ edit 's/m5.large/m5.xlarge/'
Updated:
  # aws_instance.web will be updated in-place
  # (instance_type is edited at main.tf:8)
  # (unless the old and new values turn out equal)
  ~ resource "aws_instance" "web" {
      ~ instance_type = var.env == "prod" ? "m5.large" : "t3.small" -> var.env == "prod" ? "m5.xlarge" : "t3.small"
      ~ public_dns    = aws_instance.web.public_dns -> (known after apply)
      ~ public_ip     = aws_instance.web.public_ip -> (known after apply)
    }
Against HEAD: 1 to update.
$ verdicts 's/m5.large/m5.xlarge/' --var env=dev
Against HEAD: no changes.
$ verdicts 's/m5.large/m5.xlarge/' --var env=prod
  # aws_instance.web will be updated in-place
Against HEAD: 1 to update.
$ edit 's/= var.size/= var.size * 2/'
Updated:
  # aws_instance.web will be updated in-place
  # (root_block_device is edited at main.tf:11)
  # (unless the old and new values turn out equal)
  ~ resource "aws_instance" "web" {
      ~ root_block_device {
          ~ volume_size = var.size -> var.size * 2
        }
    }
Against HEAD: 1 to update.

## What is only worked out another way may be the same.
$ verdicts 's/= aws_subnet.a.id/= lookup(var.tags, "subnet", aws_subnet.a.id)/'
  ? aws_instance.web: subnet_id  (main.tf:9)
    # It is worked out another way, and may come to the same. If not, the object is replaced.
Against HEAD: 1 unsure.

## An object that is replaced takes along what reads its id.
$ edit 's/vpc-1/vpc-3/'
Destroyed or replaced:
  # aws_subnet.a must be replaced
  # (vpc_id, which forces it, is edited at main.tf:4)
  # (and so aws_instance.web must be replaced)
-/+ resource "aws_subnet" "a" {
      ~ vpc_id = "vpc-1" -> "vpc-3" # forces replacement
    }
  # aws_instance.web must be replaced
  # (subnet_id, which forces it, follows aws_subnet.a, at main.tf:9)
-/+ resource "aws_instance" "web" {
      ~ subnet_id = aws_subnet.a.id -> (known after apply) # forces replacement
    }
Against HEAD: 2 to replace.

## A key of a map that is merged from a symbol can be ignored.
$ base <<'E'
> variable "tags" { type = map(string) }
> resource "aws_sqs_queue" "q" {
>   tags = merge(var.tags, { Build = "1", Team = "a" })
>   lifecycle { ignore_changes = [tags["Build"]] }
> }
> E
$ verdicts 's/"1"/"2"/'
  # aws_sqs_queue.q keeps its old tags["Build"]
Against HEAD: 1 edit ignored.
$ verdicts 's/"a"/"b"/'
  # aws_sqs_queue.q will be updated in-place
Against HEAD: 1 to update.

## JSON is compared as JSON, with its symbols.
$ base <<'E'
> resource "aws_s3_bucket" "b" {}
> resource "aws_iam_policy" "p" {
>   policy = "{\"Version\": \"2012-10-17\", \"Statement\": [{\"Effect\": \"Allow\", \"Action\": \"s3:GetObject\", \"Resource\": \"${aws_s3_bucket.b.arn}/*\"}]}"
> }
> E
$ edit 's/policy = .*/policy = jsonencode({ Statement = [{ Action = "s3:GetObject", Effect = "Allow", Resource = "${aws_s3_bucket.b.arn}\/*" }], Version = "2012-10-17" })/'
Against HEAD: no changes.
$ edit 's/arn}\/\*/arn}\/public\/*/'
Updated:
  # aws_iam_policy.p will be updated in-place
  # (policy is edited at main.tf:3)
  ~ resource "aws_iam_policy" "p" {
        name   = aws_iam_policy.p.name
      ~ policy = jsonencode(
          ~ {
              ~ Statement = [
                  ~ {
                      ~ Resource = "${aws_s3_bucket.b.arn}/*" -> "${aws_s3_bucket.b.arn}/public/*"
                    },
                ]
            }
        )
    }
Against HEAD: 1 to update.

## The workspace is a symbol until one is named. Only the entry that is read counts.
$ base <<'E'
> locals {
>   envs = { dev = { size = 1, name = "d" }, prod = { size = 9, name = "p" } }
>   env  = local.envs[terraform.workspace]
> }
> resource "terraform_data" "size" { input = local.env.size }
> resource "terraform_data" "name" { input = local.env.name }
> E
$ verdicts 's/size = 9/size = 8/'
  # terraform_data.size will be updated in-place
  # (unless the old and new values turn out equal)
Against HEAD: 1 to update.
$ verdicts 's/size = 9/size = 8/' --workspace dev
Against HEAD: no changes.

## A symbolic count or for_each is planned once.
$ base <<'E'
> variable "queues" { type = map(object({ delay = number, on = bool })) }
> variable "n" { type = number }
> locals {
>   queues = { for name, q in var.queues : name => { delay = q.delay, size = 1024 } if q.on }
> }
> resource "aws_sqs_queue" "q" {
>   for_each         = local.queues
>   name             = each.key
>   delay_seconds    = each.value.delay
>   max_message_size = each.value.size
> }
> resource "aws_eip" "ip" { count = var.n }
> resource "terraform_data" "first" { input = aws_eip.ip[0].id }
> resource "terraform_data" "all" { input = [for q in aws_sqs_queue.q : q.arn] }
> E
$ edit 's/1024/2048/'
Updated:
  # aws_sqs_queue.q[*] will be updated in-place, where it exists
  # (max_message_size is edited at main.tf:4)
  ~ resource "aws_sqs_queue" "q" {
      ~ max_message_size = 1024 -> 2048
        name             = each.key
    }
Against HEAD: 1 to update.
$ verdicts 's/ if q.on//'
  ? aws_sqs_queue.q  (main.tf:4)
    # Its for_each changes, and is not known offline. Instances may be created or destroyed.
  ? terraform_data.all: input  (main.tf:14)
    # It depends on aws_sqs_queue.q, which may change.
Against HEAD: 2 unsure.
$ verdicts 's/count = var.n/count = var.n + 1/'
  ? aws_eip.ip  (main.tf:12)
    # Its count changes, and is not known offline. Instances may be created or destroyed.
Against HEAD: 1 unsure.
$ verdicts 's/count = var.n/count = 2/'
  ? aws_eip.ip[1]  (main.tf:12)
  ? aws_eip.ip  (main.tf:12)
    # Its count changes, and is not known offline. Instances may be created or destroyed.
Against HEAD: 2 unsure.
$ verdicts '/"all"/d; /^resource "aws_sqs_queue"/,/^}/d'
  # aws_sqs_queue.q[*] will be destroyed, where it exists
  # terraform_data.all will be destroyed
Against HEAD: 2 to destroy.

## Whoever gives the variable today does not set a new optional attribute.
$ verdicts 's/on = bool/on = bool, fifo = optional(bool)/; s/  name  .*/&\n  fifo_queue = var.queues[each.key].fifo/'
Against HEAD: no changes.
$ edit 's/on = bool/on = bool, keep = optional(number, 60)/; s/size = 1024/&, keep = q.keep/; s/  name  .*/&\n  message_retention_seconds = each.value.keep/'
Updated:
  # aws_sqs_queue.q[*] will be updated in-place, where it exists
  # (message_retention_seconds is edited at main.tf:9)
  ~ resource "aws_sqs_queue" "q" {
      ~ message_retention_seconds = 345600 -> 60
        name                      = each.key
    }
Against HEAD: 1 to update.

## One block stands for all that a dynamic block makes.
$ base <<'E'
> variable "ports" { type = list(number) }
> resource "aws_security_group" "g" {
>   dynamic "ingress" {
>     for_each = var.ports
>     content {
>       from_port = ingress.value
>       to_port   = ingress.value
>       protocol  = "tcp"
>     }
>   }
> }
> E
$ verdicts 's/ingress.value/port.value/; s/    content/    iterator = port\n&/'
Against HEAD: no changes.
$ verdicts 's/"tcp"/"udp"/'
  # aws_security_group.g will be updated in-place
Against HEAD: 1 to update.
$ verdicts 's/= var.ports/= [for p in var.ports : p if p != 22]/'
  ? aws_security_group.g: ingress  (main.tf:4)
    # How many of these there are changes, and is not known offline.
Against HEAD: 1 unsure.

## A data source is the same under another name, and unsure with other arguments.
$ base <<'E'
> data "aws_ami" "old" { name_regex = "app-1" }
> resource "aws_instance" "web" { ami = data.aws_ami.old.id }
> E
$ edit 's/old/app/'
Against HEAD: no changes.
$ edit 's/app-1/app-2/'
Unsure:
  ? data.aws_ami.old  (main.tf:1)
    # Its arguments change, and only its provider can read it.
  ? aws_instance.web: ami  (main.tf:2)
    # It depends on data.aws_ami.old, which may change.
Against HEAD: 2 unsure.

## A module that is not installed is the same while its source, version and inputs are.
$ base <<'E'
> module "vpc" {
>   source  = "example/vpc/aws"
>   version = "1.0.0"
>   cidr    = "10.0.0.0/16"
> }
> resource "aws_subnet" "a" { vpc_id = module.vpc.id }
> E
$ edit 's/"10.0.0.0\/16"/local.cidr/; $a locals { cidr = "10.0.0.0/16" }'
Against HEAD: no changes.
$ edit 's/1.0.0/2.0.0/'
Unsure:
  ? module.vpc  (main.tf:3)
    # Its version changes, and the module is not installed.
  ? aws_subnet.a: vpc_id  (main.tf:6)
    # It depends on module.vpc, which may change.
Against HEAD: 2 unsure.
$ verdicts 's/10.0.0.0/10.1.0.0/'
  ? module.vpc  (main.tf:4)
    # Its cidr changes, and the module is not installed.
  ? aws_subnet.a: vpc_id  (main.tf:6)
    # It depends on module.vpc, which may change.
Against HEAD: 2 unsure.
$ verdicts 's/module.vpc.id/module.vpc.other_id/'
  # aws_subnet.a must be replaced
  # (unless the old and new values turn out equal)
Against HEAD: 1 to replace.
$ verdicts 's/"vpc"/"network"/; s/module.vpc/module.network/; $a moved {\n from = module.vpc\n to = module.network\n}'
Against HEAD: no changes.
$ edit 's/"vpc"/"network"/; s/module.vpc/module.network/' | sed '/^Unsure/,$d'
Destroyed or replaced:
  # module.vpc will be destroyed, with all that it manages
  # (at main.tf:1 of the base)
  # (it is not installed, so its objects cannot be listed)
  # aws_subnet.a must be replaced
  # (vpc_id, which forces it, is edited at main.tf:6)
-/+ resource "aws_subnet" "a" {
      ~ vpc_id = module.vpc.id -> module.network.id # forces replacement
    }
Missing moved blocks:
  # module.vpc is destroyed and made again under another address
  # (at main.tf:1 of the base)
  # (to keep it, add this block to the module in ".")
  moved {
    from = module.vpc
    to   = module.network
  }

## Two such modules may feed each other.
$ base <<'E'
> module "a" {
>   source = "example/a/aws"
>   peer   = module.b.id
>   size   = 1
> }
> module "b" {
>   source = "example/b/aws"
>   peer   = module.a.id
> }
> E
$ verdicts 's/size   = 1/size   = 2/'
  ? module.a  (main.tf:4)
    # Its size changes, and the module is not installed.
  ? module.b  (main.tf:8)
    # It depends on module.a, which may change.
Against HEAD: 2 unsure.

## A file that only CI builds is a symbol too, and an argument that our schema lacks is not lost.
$ base <<'E'
> resource "terraform_data" "build" { input = [filesha256("build.zip"), 1] }
> resource "aws_sqs_queue" "q" {
>   name                 = "q"
>   brand_new_capability = 1
> }
> E
$ verdicts 's/, 1]/, 2]/'
  # terraform_data.build will be updated in-place
Against HEAD: 1 to update.
$ verdicts 's/capability = 1/capability = 2/'
  ? aws_sqs_queue.q: brand_new_capability  (main.tf:2)
    # Our schema has no place for it, so a change cannot be seen. See "tfhush schema import".
Against HEAD: 1 unsure.
$ verdicts 's/^  name .*/&\n  delay_seconds = 5/'
  # aws_sqs_queue.q will be updated in-place
Against HEAD: 1 to update.

## A symbol may stand for nested attributes. It is masked where one of them is secret.
$ base <<'E'
> variable "names" {}
> resource "helm_release" "a" {
>   name          = "a"
>   chart         = "a"
>   set           = [for name in var.names : { name = name, value = "old" }]
>   set_sensitive = [for name in var.names : { name = name, value = "old-pw" }]
> }
> E
$ edit 's/"old/"new/' | grep '~ set'
      ~ set           = [for * in var.names : {name = var.names[*], value = "old"}] -> [for * in var.names : {name = var.names[*], value = "new"}]
      ~ set_sensitive = (sensitive value)

## The literal part of a secret is masked in another expression too.
$ base <<'E'
> variable "stage" {}
> locals { password = "x9Kq2mPz-${var.stage}" }
> resource "aws_db_instance" "a" {
>   instance_class = "db.t3.micro"
>   password       = local.password
>   tags           = { copy = upper(local.password), stage = "x9-${var.stage}" }
> }
> E
$ edit 's/x9/y8/' | grep '~ "' | sort -u
          ~ "copy"  = (sensitive value)
          ~ "stage" = "x9-${var.stage}" -> "y8-${var.stage}"

## Random refactorings that keep the meaning give nothing, and an edit among them is found.
$ python3 "$TOP/tests/cli/refactor.py"
no refactoring was taken for a change
