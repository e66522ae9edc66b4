data "aws_caller_identity" "me" {}
data "aws_region" "here" {}
data "aws_partition" "here" {}
data "aws_availability_zones" "usable" {
  state = "available"
  filter {
    name   = "region-name"
    values = ["us-east-1"]
  }
}
data "aws_vpc" "default" {
  default = true
}
data "aws_subnets" "default" {
  filter {
    name   = "vpc-id"
    values = [data.aws_vpc.default.id]
  }
}
resource "aws_ssm_parameter" "setting" {
  name           = "/data/setting"
  type           = "String"
  insecure_value = "plain"
}
data "aws_ssm_parameter" "setting" {
  name = aws_ssm_parameter.setting.name
}
data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:TagSession", "sts:AssumeRole"]
    principals {
      type        = "AWS"
      identifiers = ["arn:${data.aws_partition.here.partition}:iam::${data.aws_caller_identity.me.account_id}:root"]
    }
    dynamic "condition" {
      for_each = ["b", "a"]
      content {
        test     = "StringEquals"
        variable = "aws:${condition.value}"
        values   = [data.aws_region.here.region]
      }
    }
  }
  statement {
    sid         = "No"
    effect      = "Deny"
    not_actions = ["sts:*"]
  }
}
data "aws_iam_policy_document" "merged" {
  source_policy_documents   = [data.aws_iam_policy_document.trust.json]
  override_policy_documents = []
}
resource "terraform_data" "reader" {
  for_each = toset(slice(data.aws_availability_zones.usable.names, 0, 2))
  input    = [data.aws_iam_policy_document.merged.minified_json, length(data.aws_subnets.default.ids), data.aws_ssm_parameter.setting.version]
}
