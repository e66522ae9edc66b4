variable "size" {}
resource "terraform_data" "inner" {
  input = var.size
}
data "local_file" "inner" {
  filename   = "banner.txt"
  depends_on = [terraform_data.inner]
}
