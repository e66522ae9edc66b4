variable "v" {
  sensitive = true
  default   = "ign-s3cret-new"
}
resource "terraform_data" "a" {
  input = { p = var.v, n = 2 }
  lifecycle { ignore_changes = [input.p] }
}
resource "null_resource" "b" {
  triggers = { p = var.v, q = "x" }
  lifecycle { ignore_changes = [triggers["p"]] }
}
resource "terraform_data" "all" {
  input = var.v
  lifecycle { ignore_changes = all }
}
resource "terraform_data" "c" { input = [terraform_data.all.output, null_resource.b.triggers.p] }
