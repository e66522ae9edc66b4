resource "random_integer" "n" {
  min = 2
  max = 2
}
resource "terraform_data" "a" {
  count = random_integer.n.min + 1
}
resource "terraform_data" "b" {
  count = length(terraform_data.a[*].id)
  input = terraform_data.a[count.index].id
}
resource "terraform_data" "c" {
  for_each = { for i, r in terraform_data.a : "k${i}" => r.id }
  input    = each.value
}
resource "terraform_data" "d" {
  count = sensitive(2)
  input = count.index
}
