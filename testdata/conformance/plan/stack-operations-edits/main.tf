resource "aws_vpc" "main" {
  cidr_block = "10.70.0.0/16"
}

resource "aws_subnet" "main" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
  availability_zone = "us-east-1${["a", "b"][count.index]}"
}

resource "aws_vpn_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_egress_only_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_default_route_table" "main" {
  default_route_table_id = aws_vpc.main.default_route_table_id

  route {
    ipv6_cidr_block        = "::/0"
    egress_only_gateway_id = aws_egress_only_internet_gateway.main.id
  }
}

resource "aws_default_network_acl" "main" {
  default_network_acl_id = aws_vpc.main.default_network_acl_id
  subnet_ids             = aws_subnet.main[*].id

  ingress {
    protocol   = "tcp"
    rule_no    = 100
    action     = "allow"
    cidr_block = "10.0.0.0/8"
    from_port  = 443
    to_port    = 443
  }

  egress {
    protocol   = -1
    rule_no    = 100
    action     = "allow"
    cidr_block = "0.0.0.0/0"
    from_port  = 0
    to_port    = 0
  }
}

resource "aws_launch_configuration" "old" {
  name_prefix   = "old-"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = "#!/bin/sh\necho ready\n"
}

resource "aws_elb" "classic" {
  name    = "classic"
  subnets = aws_subnet.main[*].id

  listener {
    instance_port     = 80
    instance_protocol = "HTTP"
    lb_port           = 80
    lb_protocol       = "HTTP"
  }
  idle_timeout = 120
}

resource "aws_db_option_group" "main" {
  name                 = "main"
  engine_name          = "mysql"
  major_engine_version = "8.0"
}

resource "aws_elasticache_subnet_group" "main" {
  name       = "Cache"
  subnet_ids = aws_subnet.main[*].id
}

resource "aws_redshift_subnet_group" "main" {
  name       = "warehouse"
  subnet_ids = aws_subnet.main[*].id
}

resource "aws_cloudformation_stack" "legacy" {
  name          = "legacy"
  template_body = <<-JSON
    { "Resources": { "Topic": { "Type": "AWS::SNS::Topic" } } }
  JSON
}

resource "aws_ses_configuration_set" "main" {
  name = "main"
}

resource "aws_ses_template" "welcome" {
  name    = "welcome"
  subject = "Welcome"
  text    = "Hello"
}

resource "aws_ssm_maintenance_window" "patch" {
  name     = "patch"
  schedule = "cron(0 4 ? * SUN *)"
  duration = 3
  cutoff   = 1
}

resource "aws_cloudwatch_log_resource_policy" "dns" {
  policy_name = "dns"
  policy_document = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["logs:PutLogEvents"], Resource = "*", Principal = { Service = "route53.amazonaws.com" } }]
  })
}

resource "aws_ecr_repository" "app" {
  name = "app"
}

resource "aws_ecr_lifecycle_policy" "app" {
  repository = aws_ecr_repository.app.name
  policy = jsonencode({
    rules = [{
      rulePriority = 1
      selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 20 }
      action       = { type = "expire" }
    }]
  })
}

resource "aws_s3_bucket" "logs" {
  bucket = "harbour-logs"
}

resource "aws_s3_bucket_acl" "logs" {
  bucket = aws_s3_bucket.logs.id
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_notification" "logs" {
  bucket      = aws_s3_bucket.logs.id
  eventbridge = true
}

resource "aws_iam_service_linked_role" "scaling" {
  aws_service_name = "autoscaling.amazonaws.com"
}

resource "aws_codecommit_repository" "app" {
  repository_name = "app"
}

resource "aws_cognito_identity_pool" "guests" {
  identity_pool_name = "guests"
}

resource "aws_api_gateway_usage_plan" "basic" {
  name = "basic"

  throttle_settings {
    rate_limit  = 10
    burst_limit = 5
  }
}

resource "aws_acmpca_certificate_authority" "root" {
  type = "ROOT"

  certificate_authority_configuration {
    key_algorithm     = "RSA_2048"
    signing_algorithm = "SHA256WITHRSA"

    subject {
      common_name = "harbour.example"
    }
  }
}
