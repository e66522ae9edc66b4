module "a" {
  source   = "./box"
  for_each = { x = 1, y = 9 }
  low      = each.value
  high     = 5
}
