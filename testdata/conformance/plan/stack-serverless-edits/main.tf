resource "aws_iam_role" "fn" {
  name               = "orders-fn"
  assume_role_policy = <<-EOT
    { "Version": "2012-10-17",
      "Statement": [{ "Effect": "Allow", "Action": "sts:AssumeRole",
                      "Principal": { "Service": ["lambda.amazonaws.com"] } }] }
  EOT
}

resource "aws_iam_policy" "fn" {
  name   = "orders-fn"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["sqs:*"], Resource = aws_sqs_queue.in.arn }] })
}

resource "aws_iam_role_policy_attachment" "fn" {
  role       = aws_iam_role.fn.name
  policy_arn = aws_iam_policy.fn.arn
}

resource "aws_sqs_queue" "dead" {
  name = "orders-dead"
}

resource "aws_sqs_queue" "in" {
  name                       = "orders-in"
  visibility_timeout_seconds = 90
  redrive_policy             = jsonencode({ deadLetterTargetArn = aws_sqs_queue.dead.arn, maxReceiveCount = 4 })
}

resource "aws_lambda_function" "fn" {
  function_name = "orders"
  role          = aws_iam_role.fn.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/orders:1"
  memory_size   = 256
  environment {
    variables = { QUEUE = aws_sqs_queue.in.name }
  }
}

resource "aws_lambda_permission" "topic" {
  statement_id  = "topic"
  action        = "lambda:InvokeFunction"
  function_name = aws_lambda_function.fn.function_name
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.alerts.arn
}

resource "aws_lambda_event_source_mapping" "in" {
  event_source_arn = aws_sqs_queue.in.arn
  function_name    = aws_lambda_function.fn.arn
  batch_size       = 5
}

resource "aws_sns_topic" "alerts" {
  name = "orders-alerts"
}

resource "aws_sns_topic_policy" "alerts" {
  arn    = aws_sns_topic.alerts.arn
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Sid = "a", Effect = "Allow", Principal = { AWS = "*" }, Action = ["sns:Publish"], Resource = aws_sns_topic.alerts.arn }] })
}

resource "aws_dynamodb_table" "orders" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  attribute {
    name = "customer"
    type = "S"
  }
  global_secondary_index {
    name            = "by-customer"
    hash_key        = "customer"
    projection_type = "ALL"
  }
  tags = { Tier = "platinum" }
}

resource "aws_dynamodb_table_item" "seed" {
  table_name = aws_dynamodb_table.orders.name
  hash_key   = "id"
  item       = <<-EOT
    { "id": { "S": "first" } }
  EOT
}

resource "aws_s3_bucket" "drop" {
  bucket = "orders-drop"
}

resource "aws_s3_bucket_notification" "drop" {
  bucket = aws_s3_bucket.drop.id
  queue {
    queue_arn     = aws_sqs_queue.in.arn
    events        = ["s3:ObjectCreated:*"]
    filter_suffix = ".json"
  }
}

resource "aws_cloudwatch_log_group" "fn" {
  name = "/aws/lambda/orders-v2"
}

resource "aws_cloudwatch_log_stream" "audit" {
  name           = "audit"
  log_group_name = aws_cloudwatch_log_group.fn.name
}
