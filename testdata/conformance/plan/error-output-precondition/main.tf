module "m" {
  source = "./box"
  n      = 2
}
