resource "terraform_data" "vault" {
  lifecycle {
    prevent_destroy = true
  }
}
