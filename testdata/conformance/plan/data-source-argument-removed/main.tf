data "aws_iam_policy_document" "access" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["*"]
  }
}
resource "terraform_data" "reader" {
  input = data.aws_iam_policy_document.access.minified_json
}
