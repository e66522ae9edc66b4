variable "build" { default = "first" }
variable "size" { default = 1 }
variable "token" {
  default   = "CANARY-token"
  sensitive = true
}

module "app" {
  source = "../app"
  build  = var.build
  size   = var.size
  token  = var.token
}
