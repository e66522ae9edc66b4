resource "terraform_data" "rev" { input = 2 }
resource "terraform_data" "a" {
  input = "second-value"
  lifecycle {
    ignore_changes       = [input]
    replace_triggered_by = [terraform_data.rev]
  }
}
