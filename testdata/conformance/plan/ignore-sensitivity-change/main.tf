resource "terraform_data" "a" {
  input = "plain"
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "b" {
  input = sensitive("now-s3cret-2")
  lifecycle { ignore_changes = [input] }
}
resource "null_resource" "c" {
  triggers = { a = sensitive("same") }
  lifecycle { ignore_changes = all }
}
resource "null_resource" "d" {
  triggers = { a = "other" }
  lifecycle { ignore_changes = [triggers["a"]] }
}
