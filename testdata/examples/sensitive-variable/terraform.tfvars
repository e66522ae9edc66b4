password = "example-password-2"
