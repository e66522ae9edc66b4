output "retyped" {
  value = tolist(["a"])
}
output "now_sensitive" {
  value     = "plain-at-first"
  sensitive = true
}
output "always_null" {
  value = null
}
output "new_null" {
  value = null
}
output "was_null" {
  value = 1
}
output "set" {
  value = toset(["b", "a"])
}
output "nested_null" {
  value = { a = null, b = tostring(null), c = [], d = tomap({}) }
}
