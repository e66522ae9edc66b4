variable "n" {}
output "o" {
  value = var.n
  precondition {
    condition     = var.n == 1
    error_message = "Must be one."
  }
}
