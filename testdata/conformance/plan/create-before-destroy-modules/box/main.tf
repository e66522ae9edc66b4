variable "seed" {}
resource "terraform_data" "read" {
  triggers_replace = var.seed
}
resource "terraform_data" "unread" {
  triggers_replace = var.seed
}
output "id" {
  value = terraform_data.read.id
}
