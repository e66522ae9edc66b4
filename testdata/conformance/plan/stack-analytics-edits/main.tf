resource "aws_glue_catalog_database" "lake" {
  name = "lake"
}

resource "aws_glue_catalog_table" "events" {
  name          = "events"
  database_name = aws_glue_catalog_database.lake.name
  table_type    = "EXTERNAL_TABLE"

  storage_descriptor {
    location = "s3://lake/events/"

    columns {
      name = "id"
      type = "string"
    }

    columns {
      name = "at"
      type = "timestamp"
    }
  }
}

resource "aws_glue_job" "compact" {
  name     = "compact"
  role_arn = "arn:aws:iam::123456789012:role/glue"

  command {
    script_location = "s3://lake/compact.py"
  }
}

resource "aws_kinesis_firehose_delivery_stream" "events" {
  name        = "events"
  destination = "extended_s3"

  extended_s3_configuration {
    role_arn       = "arn:aws:iam::123456789012:role/firehose"
    bucket_arn     = "arn:aws:s3:::lake"
    buffering_size = 64
  }
}

resource "aws_db_parameter_group" "reports" {
  name   = "reports"
  family = "postgres16"

  parameter {
    name  = "log_connections"
    value = "1"
  }

  parameter {
    name  = "work_mem"
    value = "8192"
  }
}

resource "aws_rds_cluster_parameter_group" "reports" {
  name   = "reports"
  family = "aurora-postgresql16"
}

resource "aws_backup_vault" "main" {
  name = "main"
}

resource "aws_backup_plan" "daily" {
  name = "daily"

  rule {
    rule_name         = "daily"
    target_vault_name = aws_backup_vault.main.name
    schedule          = "cron(0 5 * * ? *)"

    lifecycle {
      delete_after = 35
    }
  }
}

resource "aws_codebuild_project" "reports" {
  name         = "reports"
  service_role = "arn:aws:iam::123456789012:role/service-role/build"

  artifacts {
    type = "NO_ARTIFACTS"
  }

  environment {
    compute_type = "BUILD_GENERAL1_SMALL"
    image        = "aws/codebuild/standard:7.0"
    type         = "LINUX_CONTAINER"

    environment_variable {
      name  = "STAGE"
      value = "live"
    }
  }

  source {
    type      = "S3"
    location  = "lake/source.zip"
    buildspec = "version: 0.2\n"
  }
}

resource "aws_ses_email_identity" "reports" {
  email = "reports@harbour.example"
}

resource "aws_resourcegroups_group" "lake" {
  name = "lake"

  resource_query {
    query = jsonencode({
      ResourceTypeFilters = ["AWS::AllSupported"]
      TagFilters          = [{ Key = "Project", Values = ["lake"] }]
    })
  }
}
