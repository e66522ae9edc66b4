terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 2.17"
    }
  }
}

variable "job_ticket" {
  type = string
}

resource "helm_release" "billing" {
  name                = "billing"
  namespace           = "apps"
  chart               = "./chart"
  repository_username = "ci"
  repository_password = var.job_ticket

  set {
    name  = "replicas"
    value = "2"
  }
}
