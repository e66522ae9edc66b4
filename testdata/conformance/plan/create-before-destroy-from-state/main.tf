resource "terraform_data" "own" {
  triggers_replace = 2
}
resource "terraform_data" "under" {
  triggers_replace = 2
}
resource "terraform_data" "none" {
  count = 0
  input = terraform_data.under.id
  lifecycle {
    create_before_destroy = true
  }
}
resource "terraform_data" "watched" {
  triggers_replace = 2
}
resource "terraform_data" "watcher" {
  lifecycle {
    create_before_destroy = true
    replace_triggered_by  = [terraform_data.watched]
  }
}
