resource "terraform_data" "step" {
  input = 2
}
resource "terraform_data" "shrinks" {
  count = 0
}
locals {
  name = terraform_data.step.id == "" ? "" : "banner.txt"
}
data "local_file" "direct" {
  filename = terraform_data.step.id == "" ? "" : "banner.txt"
}
data "local_file" "through_local" {
  filename = local.name
}
data "local_file" "with_condition" {
  filename = local.name
  lifecycle {
    postcondition {
      condition     = self.content != ""
      error_message = "Empty."
    }
  }
}
data "local_file" "after_delete" {
  filename   = "banner.txt"
  depends_on = [terraform_data.shrinks]
}
data "local_file" "after_data" {
  filename   = "banner.txt"
  depends_on = [data.local_file.direct]
}
data "local_file" "after_module" {
  filename   = "banner.txt"
  depends_on = [module.each]
}
module "waits" {
  source     = "./box"
  depends_on = [terraform_data.step]
  size       = 1
}
module "each" {
  source   = "./box"
  for_each = { same = 1, edited = 2 }
  size     = each.value
}
