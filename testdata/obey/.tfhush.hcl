rule "pipeline" {
  ignore_changes = [triggers["ci:*"], input.image]
}
