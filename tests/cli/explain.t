## A type needs no configuration.
$ tfhush explain aws_eks_node_group 'scaling_config[0].desired_size'
In aws_eks_node_group (hashicorp/aws 6.46.0):

| scaling_config  a list of at most 1 block
| [0]             one block
| .desired_size   a number

It works. scaling_config[0].desired_size keeps its value from the state, until the object is replaced. That needs scaling_config[0] to be written in the configuration.
$ tfhush explain aws_eks_node_group 'scaling_config["desired_size"]'
In aws_eks_node_group (hashicorp/aws 6.46.0):

| scaling_config    a list of at most 1 block
! ["desired_size"]  is dropped

It hides too much. scaling_config is a list of at most 1 block, not a map. Terraform drops the ["desired_size"] and ignores all of scaling_config.
Write: scaling_config[0].desired_size
[2]
$ tfhush explain aws_eks_node_group 'taint[0].value'
In aws_eks_node_group (hashicorp/aws 6.46.0):

| taint  a set of at most 50 blocks
! [0]    is not allowed here

Terraform rejects it. taint is a set of at most 50 blocks. A set's elements have no position or key, so no path leads in. This rule in .tfhush.hcl ignores just that, in tfhush's own reports:
  rule "aws_eks_node_group" {
    type           = "aws_eks_node_group"
    ignore_changes = [taint[*].value]
  }
To ignore all of it, write: taint
[2]
$ tfhush explain aws_codepipeline stage.0.action.0.configuration.%
In aws_codepipeline (hashicorp/aws 6.46.0):

Terraform rejects it. Terraform 0.11 stored the size of a collection under "%". There is no such attribute now: name each element that may come and go, or the whole collection.
To ignore all of it, write: stage[0].action[0].configuration
[2]
$ tfhush explain aws_ssm_parameter value_wo
In aws_ssm_parameter (hashicorp/aws 6.46.0):

! value_wo  a string, sensitive, write-only

It does nothing. value_wo is write-only: it is never stored, so it is never compared. Terraform accepts the entry, and it ignores nothing.
[2]
$ tfhush explain terraform_data input.a
In terraform_data (terraform.io/builtin/terraform 1.15.5):

| input  a value whose type is not known
| .a     a value whose type is not known

It may work. The value of input decides. A dot works on an object, as { ... } makes; a string in brackets on a map, as tomap(...) makes; a number on a list.
$ tfhush explain terraform_data all
In terraform_data (terraform.io/builtin/terraform 1.15.5):

It works. Every argument keeps its value from the state, until the object is replaced.
$ tfhush explain --provider-version 2.17 helm_release 'set[0].value' | head -n 4
In helm_release (hashicorp/helm 2.17.0):

| set  a set of blocks
! [0]  is not allowed here
$ tfhush explain --json aws_instance 'root_block_device["iops"]'
{"format_version":"1.0","subject":"aws_instance","provider":"hashicorp/aws","provider_version":"6.46.0","path":"root_block_device[\"iops\"]","steps":[{"step":"root_block_device","description":"a list of at most 1 block","at_fault":false},{"step":"[\"iops\"]","description":"is dropped","at_fault":true}],"verdict":"too-broad","reason":"root_block_device is a list of at most 1 block, not a map. Terraform drops the [\"iops\"] and ignores all of root_block_device.","rule":"hides-too-much","ignores":"root_block_device","spelling":"root_block_device[0].iops","certainty":"clear","diagnostics":[]}
[2]

## A shell takes away quotes that are not themselves quoted.
$ tfhush explain aws_instance 'tags[Name]'
In aws_instance (hashicorp/aws 6.46.0):

Terraform rejects it. Terraform reads ignore_changes before it evaluates anything, so an index is a string in quotes, or a number from 0 up, with nothing to compute.
Write: tags["Name"]
[2]
$ tfhush explain aws_instanse ami
error: Unknown resource type
  = hashicorp/aws has no resource type "aws_instanse". Did you mean "aws_instance"?
[1]
$ tfhush explain acme_thing size
error: No schema for this type
  = No provider is known for "acme_thing". Pass the output of `terraform providers schema -json` with --schema.
[1]
$ tfhush explain aws_instance ''
In aws_instance (hashicorp/aws 6.46.0):

Terraform rejects it. Terraform reads ignore_changes before it evaluates anything, so each entry is the bare name of an argument, followed by dots and indices. To ignore different things in different cases, write the resource twice with count, or use a rule in .tfhush.hcl with `tfhush expand`.
[2]

## An address also knows what is written.
$ mkdir -p infra/app; echo 'module "app" { source = "./app" }' > infra/main.tf
$ cat > infra/app/main.tf <<'END'
> variable "n" { type = number }
> resource "terraform_data" "it" {
>   count = 2
>   input = { list = [1], open = range(var.n) }
> }
> END
$ tfhush explain --dir infra 'module.app.terraform_data.it[0]' 'input.list[1]'
In module.app.terraform_data.it[0] (terraform.io/builtin/terraform 1.15.5):

| input  an object
| .list  a list; 1 written
! [1]    is not written

It does nothing. input.list has 1 element in the configuration and positions start at 0, so there is no input.list[1]. An entry does not keep one that is added outside Terraform. Terraform accepts the entry, and it ignores nothing.
To ignore all of it, write: input.list
[2]
$ cd infra/app
$ tfhush explain terraform_data.it 'input.open[1]'
In terraform_data.it (terraform.io/builtin/terraform 1.15.5):

| input  an object
| .open  a list of number; not known before a plan
| [1]    a number

It may work. It is spelt right, and works if input.open turns out to have that part.
$ tfhush explain terraform_data.it 'input["list"]'
In terraform_data.it (terraform.io/builtin/terraform 1.15.5):

| input     an object
! ["list"]  is dropped

It hides too much. input is an object, not a map. Terraform drops the ["list"] and ignores all of input, so it also hides changes to open.
Write: input.list
[2]
$ tfhush explain terraform_data.ti input
error: No such resource
  = The module in "." declares no terraform_data.ti. Did you mean "terraform_data.it"?
[1]
