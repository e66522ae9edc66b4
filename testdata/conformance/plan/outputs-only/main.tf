resource "random_pet" "a" {}
resource "terraform_data" "b" {
  input = { a = 1 }
}
output "whole" {
  value = [random_pet.a, terraform_data.b]
}
output "now" {
  value = timestamp()
}
output "planned" {
  value = length(plantimestamp())
}
output "number" {
  value = 0.1 + 0.2
}
output "third" {
  value = 1 / 3
}
output "empty" {
  value = [toset([]), tolist([]), tomap({}), {}]
}
output "null_typed" {
  value = [true ? null : "a"]
}
