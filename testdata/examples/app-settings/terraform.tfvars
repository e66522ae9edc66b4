api_key = "example-api-key-2"
