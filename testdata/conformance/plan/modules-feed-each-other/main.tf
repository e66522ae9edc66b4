module "a" {
  source = "./box"
  first  = "2"
  second = module.b.first
}
module "b" {
  source = "./box"
  first  = module.a.first
  second = module.a.second
}
module "none" {
  source = "./box"
  count  = 0
  first  = 1
  second = 2
}
module "keyed" {
  source   = "./box"
  for_each = toset(["x", "y"])
  first    = each.key
  second   = module.b.second
}
output "all" {
  value = [module.none, module.keyed, module.keyed["x"].first, values(module.keyed)[*].second, module.a]
}
output "same" {
  value = [module.none[*].first, { for k, m in module.keyed : k => m.first }]
}
