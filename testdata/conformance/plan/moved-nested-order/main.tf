resource "terraform_data" "b" {
  count = 1
}
resource "terraform_data" "c" {}
resource "terraform_data" "d" {}
module "new" {
  source = "./box"
}
moved {
  from = terraform_data.a
  to   = terraform_data.b
}
moved {
  from = terraform_data.a[1]
  to   = terraform_data.c
}
moved {
  from = module.old
  to   = module.new
}
moved {
  from = module.old.terraform_data.extra
  to   = terraform_data.d
}
