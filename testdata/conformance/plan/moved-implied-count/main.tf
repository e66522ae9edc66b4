resource "terraform_data" "gains" {
  count = 2
  input = "a"
}

resource "terraform_data" "loses" {
  input = "b"
}

resource "terraform_data" "keyed" {
  for_each = toset(["x"])
}

resource "terraform_data" "off" {
  count = 0
}

module "gains" {
  source = "./box"
  count  = 1
}

module "loses" {
  source = "./box"
}
