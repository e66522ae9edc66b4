module "m" {
  source = "./box"
}
removed {
  from = module.m.terraform_data.item
  lifecycle {
    destroy = false
  }
}
