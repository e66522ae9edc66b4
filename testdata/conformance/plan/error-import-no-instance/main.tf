resource "terraform_data" "each" {
  for_each = toset(["a"])
}
import {
  to = terraform_data.each["b"]
  id = "b"
}
