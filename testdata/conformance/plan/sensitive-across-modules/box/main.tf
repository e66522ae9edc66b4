variable "settings" {
  type = object({ name = string, password = string, list = set(string) })
}
resource "terraform_data" "item" {
  input = var.settings
}
output "settings" {
  value = var.settings
}
output "marked" {
  value     = "plain"
  sensitive = true
}
