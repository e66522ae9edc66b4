resource "terraform_data" "a" {}
moved {
  from = random_pet.a
  to   = terraform_data.a
}
