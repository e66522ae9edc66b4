resource "terraform_data" "c" {
  count = 2
}

module "new" {
  source   = "./box"
  for_each = toset(["x", "z"])
}

moved {
  from = terraform_data.b
  to   = terraform_data.c
}
moved {
  from = terraform_data.a
  to   = terraform_data.b
}
moved {
  from = module.new["y"]
  to   = module.new["z"]
}
moved {
  from = module.old
  to   = module.new
}
