variable "env" {
  type = string
}

resource "aws_s3_bucket" "access_logs" {
  bucket = "${var.env}-logs"
}

resource "aws_instance" "app" {
  ami           = "ami-0e4f5a6b"
  instance_type = "t3.small"
  tags          = { Name = local.name }

  lifecycle {
    ignore_changes = [ami]
  }
}

locals {
  name = "${var.env}-app"
}
