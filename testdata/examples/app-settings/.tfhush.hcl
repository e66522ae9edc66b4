rule "connection_strings" {
  address     = "module.report.*"
  hide_output = [environment[*].variables["*_CONNECTION_STRING"]]
}
