resource "terraform_data" "own" {}
module "inner" {
  source = "../box"
}
