data "terraform_remote_state" "net" {
  backend  = "local"
  config   = { path = "net.json" }
  defaults = { spare = 1 }
}
resource "terraform_data" "zone" {
  for_each = data.terraform_remote_state.net.outputs.zones
  input    = [data.terraform_remote_state.net.outputs.spare, 2]
}
output "zones" {
  value = data.terraform_remote_state.net.outputs
}
