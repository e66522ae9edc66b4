variable "env" {
  type = string
}

resource "aws_s3_bucket" "logs" {
  bucket = "${var.env}-logs"
}

resource "aws_instance" "app" {
  ami           = "ami-0a1b2c3d"
  instance_type = "t3.small"
  tags          = { Name = "${var.env}-app" }

  lifecycle {
    ignore_changes = [ami]
  }
}
