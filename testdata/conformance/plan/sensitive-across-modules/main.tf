variable "login" {
  type      = object({ user = string, password = string })
  sensitive = true
  default   = { user = "u", password = "module-s3cret-word-8" }
}
module "m" {
  source   = "./box"
  settings = { name = "n", password = var.login.password, list = ["x", var.login.password] }
}
resource "terraform_data" "user" {
  triggers_replace = module.m
  input            = 2
}
output "o" {
  value     = module.m.settings
  sensitive = true
}
output "name" {
  value = module.m.settings.name
}
