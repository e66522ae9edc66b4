resource "terraform_data" "held" {}
resource "terraform_data" "bare" {}
resource "terraform_data" "each" {
  for_each = toset(["a", "b"])
  input    = each.key
}
import {
  to = terraform_data.held
  id = "x"
}
import {
  to = terraform_data.bare
  id = "bare-id"
}
import {
  for_each = ["a"]
  to       = terraform_data.each[each.value]
  id       = "id-${each.key}"
}
