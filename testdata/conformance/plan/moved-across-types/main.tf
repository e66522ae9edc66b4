resource "terraform_data" "same" {
  triggers_replace = { a = "1" }
}
resource "terraform_data" "bare" {
  input = "new"
}
moved {
  from = null_resource.same
  to   = terraform_data.same
}
moved {
  from = null_resource.bare
  to   = terraform_data.bare
}
