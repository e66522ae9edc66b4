resource "terraform_data" "a" {
  for_each = toset(["q\"uote", "é", "$${x}"])
}
module "m" {
  source = "./box"
  count  = 2
}
resource "terraform_data" "out" {}
module "wrap" {
  source = "./wrap"
}
moved {
  from = terraform_data.a[0]
  to   = terraform_data.a["q\"uote"]
}
moved {
  from = terraform_data.a[2]
  to   = terraform_data.a["$${x}"]
}
moved {
  from = module.m["a b"]
  to   = module.m[1]
}
moved {
  from = module.m["c\\d"]
  to   = module.m[0]
}
moved {
  from = module.old.terraform_data.item
  to   = terraform_data.out
}
moved {
  from = module.loose
  to   = module.wrap.module.inner
}
