terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "api_key" {
  type      = string
  sensitive = true
}

module "report" {
  source = "./modules/function"
  name   = "report"
  settings = {
    API_KEY              = var.api_key
    DB_CONNECTION_STRING = "postgres://report:example-pass-2@db.internal/report"
    LOG_LEVEL            = "debug"
  }
}
