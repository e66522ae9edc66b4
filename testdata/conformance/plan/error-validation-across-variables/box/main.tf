variable "low" {
  validation {
    condition     = var.low < var.high + local.slack
    error_message = "Too high."
  }
}
variable "high" {}
locals {
  slack = 1
}
