variable "v" {
  sensitive = true
  default   = "echo-s3cret-new"
}
resource "terraform_data" "a" { input = { b = base64encode(var.v), r = var.v, n = 1 } }
resource "terraform_data" "b" { input = "x-${terraform_data.a.output.b}" }
resource "terraform_data" "c" { input = jsonencode(terraform_data.a.output) }
resource "terraform_data" "up" { input = upper(terraform_data.a.output.r) }
output "o" { value = terraform_data.a.output }
