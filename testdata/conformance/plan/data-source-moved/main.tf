module "new" {
  source = "./box"
}
moved {
  from = module.old
  to   = module.new
}
