variable "first" {}
variable "second" {}
resource "terraform_data" "item" {
  input = var.second
}
output "first" {
  value = var.first
}
output "second" {
  value = terraform_data.item.input
}
