module "one" {
  source = "./box"
}
module "indexed" {
  source = "./box"
  count  = 1
}
module "splat" {
  source = "./box"
  count  = 1
}
module "dynamic" {
  source = "./box"
  count  = 1
}
module "after" {
  source = "./box"
}
resource "terraform_data" "front" {
  count      = 1
  input      = [module.one.id, module.indexed[0].id, module.splat[*].id, module.dynamic[count.index].id]
  depends_on = [module.after]
  lifecycle {
    create_before_destroy = true
  }
}
