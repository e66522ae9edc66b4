resource "terraform_data" "a" {
  input = 1
}
check "banner" {
  data "local_file" "banner" {
    filename = "banner.txt"
  }
  assert {
    condition     = data.local_file.banner.content == "x"
    error_message = "Wrong banner."
  }
}
