data "local_file" "each" {
  for_each = toset(["a"])
  filename = "${each.key}.txt"
}
data "local_file" "counted" {
  count    = 1
  filename = "a.txt"
}
data "local_sensitive_file" "secret" {
  filename = sensitive("b.txt")
}
resource "terraform_data" "reader" {
  for_each = data.local_file.each
  input    = [each.value.content, data.local_file.counted[0].id]
}
resource "terraform_data" "hidden" {
  triggers_replace = [data.local_sensitive_file.secret.content, data.local_sensitive_file.secret.filename, data.local_sensitive_file.secret.id]
}
