source_token = "example-token-1"
