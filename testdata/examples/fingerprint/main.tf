terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "token" {
  type      = string
  ephemeral = true
}

variable "token_version" {
  type    = number
  default = 1
}

resource "aws_secretsmanager_secret_version" "token" {
  secret_id                = "deploy/token"
  secret_string_wo         = var.token
  secret_string_wo_version = var.token_version
}
