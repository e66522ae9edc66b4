resource "null_resource" "a" {
  triggers = { a = 2 }
}
resource "terraform_data" "b" {
  lifecycle {
    replace_triggered_by = [null_resource.a.trigers]
  }
}
