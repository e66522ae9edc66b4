variable "build" { type = string }
variable "size" { type = number }
variable "token" { type = string }

resource "null_resource" "job" {
  triggers = { "ci:run" = var.build, note = var.build, kind = "job" }
  lifecycle {
    ignore_changes = [triggers["note"]]
  }
}

resource "terraform_data" "task" {
  input = jsonencode({ image = "app:${var.build}", cpu = 256 })
}

resource "terraform_data" "service" {
  input = { task = terraform_data.task.output }
}

resource "terraform_data" "disk" {
  input = { size = var.size, token = var.token }
}
