resource "terraform_data" "first" {
  triggers_replace = 2
}
resource "terraform_data" "ordered" {
  triggers_replace = 2
}
module "box" {
  source = "./box"
  seed   = terraform_data.first.id
}
locals {
  id = module.box.id
}
resource "terraform_data" "front" {
  input      = local.id
  depends_on = [terraform_data.ordered]
  lifecycle {
    create_before_destroy = true
  }
}
resource "terraform_data" "behind" {
  triggers_replace = terraform_data.front.output
}
