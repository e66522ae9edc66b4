data "local_file" "a" {
  filename = "${path.module}/a.txt"
}
resource "terraform_data" "reader" {
  input = [data.local_file.a.content, path.module, path.root, terraform.workspace]
}
