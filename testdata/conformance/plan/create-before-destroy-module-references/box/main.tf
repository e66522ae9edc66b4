resource "terraform_data" "read" {
  triggers_replace = 2
}
resource "terraform_data" "unread" {
  triggers_replace = 2
}
output "id" {
  value = terraform_data.read.id
}
