variable "name" {
  type = string
}

variable "settings" {
  type = map(string)
}

resource "aws_lambda_function" "this" {
  function_name = var.name
  role          = "arn:aws:iam::123456789012:role/${var.name}"
  runtime       = "python3.12"
  handler       = "main.run"
  s3_bucket     = "${var.name}-code"
  s3_key        = "code.zip"

  environment {
    variables = merge(var.settings, { BUILD_ID = "unset" })
  }

  lifecycle {
    ignore_changes = [environment[0].variables["BUILD_ID"]]
  }
}
