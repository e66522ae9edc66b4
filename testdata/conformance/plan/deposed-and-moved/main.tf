resource "terraform_data" "host" {
  triggers_replace = "two"

  lifecycle {
    create_before_destroy = true
  }
}
moved {
  from = terraform_data.server
  to   = terraform_data.host
}
