resource "terraform_data" "b" {
  count = 1
}

module "new" {
  source = "./box"
}

module "same" {
  source   = "./box"
  for_each = toset(["k"])
}

moved {
  from = terraform_data.a
  to   = terraform_data.b
}
moved {
  from = module.old
  to   = module.new
}
moved {
  from = module.same
  to   = module.same["k"]
}
