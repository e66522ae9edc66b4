job_ticket = "example-ticket-2"
