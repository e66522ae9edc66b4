resource "terraform_data" "grows" {
  count = 2
}
resource "terraform_data" "shrinks" {
  count = 1
}
resource "terraform_data" "keyed" {
  for_each = { a = 1, b = 2 }
  input    = each.value
}
resource "null_resource" "map" {
  triggers = { same = "1", other = "2", added = "1" }
}
resource "terraform_data" "by_grows" {
  lifecycle {
    replace_triggered_by = [terraform_data.grows, terraform_data.shrinks]
  }
}
resource "terraform_data" "by_gone" {
  lifecycle {
    replace_triggered_by = [terraform_data.shrinks[1]]
  }
}
resource "terraform_data" "by_any" {
  lifecycle {
    replace_triggered_by = [terraform_data.keyed]
  }
}
resource "terraform_data" "tainted" {
  lifecycle {
    replace_triggered_by = [terraform_data.keyed]
  }
}
resource "terraform_data" "by_each" {
  for_each = toset(["a", "b"])
  lifecycle {
    replace_triggered_by = [terraform_data.keyed[each.key]]
  }
}
resource "terraform_data" "by_same_key" {
  lifecycle {
    replace_triggered_by = [null_resource.map.triggers["same"]]
  }
}
resource "terraform_data" "by_dot" {
  lifecycle {
    replace_triggered_by = [null_resource.map.triggers.other]
  }
}
resource "terraform_data" "by_added_key" {
  lifecycle {
    replace_triggered_by = [null_resource.map.triggers["added"]]
  }
}
resource "terraform_data" "by_chain" {
  lifecycle {
    replace_triggered_by = [terraform_data.by_any.id]
  }
}
