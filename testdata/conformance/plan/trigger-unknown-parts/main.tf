resource "terraform_data" "a" {
  input = { k = 2, same = "x", list = ["p", "r"] }
}
resource "terraform_data" "whole" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.output]
  }
}
resource "terraform_data" "part" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.output.same]
  }
}
resource "terraform_data" "same" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.input.same, terraform_data.a.input.list[0]]
  }
}
resource "terraform_data" "element" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.input.list[1]]
  }
}
resource "terraform_data" "marked" {
  input = sensitive("v")
}
resource "terraform_data" "by_mark" {
  lifecycle {
    replace_triggered_by = [terraform_data.marked]
  }
}
resource "terraform_data" "by_marked_attribute" {
  lifecycle {
    replace_triggered_by = [terraform_data.marked.input]
  }
}
resource "terraform_data" "retyped" {
  input = tolist(["v"])
}
resource "terraform_data" "by_type" {
  lifecycle {
    replace_triggered_by = [terraform_data.retyped.input]
  }
}
