rule "registry_ticket" {
  type       = "helm_release"
  write_only = [repository_password]
  reason     = "Each CI job gets a new one."
}
