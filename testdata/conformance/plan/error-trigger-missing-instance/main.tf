resource "terraform_data" "one" {
  count = 1
}
resource "terraform_data" "a" {
  lifecycle {
    replace_triggered_by = [terraform_data.one[3]]
  }
}
