resource "terraform_data" "item" {}
