module "box" {
  source = "./box"
  count  = 1
}
