variable "password" {
  type      = string
  sensitive = true

  validation {
    condition     = length(var.password) >= 12
    error_message = "The password needs at least 12 characters."
  }
}

resource "terraform_data" "database" {
  input = {
    host     = "db2.internal"
    password = var.password
  }
}
