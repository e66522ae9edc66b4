variable "e" {
  ephemeral = true
  default   = "eph-s3cret-77"
}
ephemeral "random_password" "p" { length = 8 }
locals { both = "${var.e}${ephemeral.random_password.p.result}" }
resource "terraform_data" "a" {
  input = { e = ephemeralasnull(local.both), n = 2 }
}
