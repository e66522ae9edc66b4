password = "too-short"
