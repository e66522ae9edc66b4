rule "pipeline_token" {
  type       = "aws_codepipeline"
  write_only = [stage[*].action[*].configuration["OAuthToken"]]
  reason     = "The API never returns it."
}
