resource "random_password" "robot" {
  length  = 20
  special = false
  keepers = { run = timestamp() }
}

resource "local_sensitive_file" "robot" {
  filename = "out/robot.pass"
  content  = random_password.robot.result

  lifecycle {
    ignore_changes = [content]
  }
}
