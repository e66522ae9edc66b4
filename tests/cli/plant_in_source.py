"""Write a secret into each place of a configuration, damage it, and look for it in the output.

usage: plant_in_source.py [CASES]
"""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SECRET = "PLANTED"
PLACES = [
    'resource "aws_db_instance" "a" {\n  instance_class = "small"\n  password       = @\n}\n',
    'resource "aws_ssm_parameter" "a" {\n  value = @\n  name  = "n"\n}\n',
    'resource "aws_ssm_parameter" "a" { value = @ }\n',
    'resource "aws_mq_broker" "a" {\n  user {\n    password = @\n  }\n}\n',
    'resource "local_sensitive_file" "a" {\n\tcontent=@\n}\n',
    'resource "kubernetes_secret" "a" {\n  data = {\n    k = @\n  }\n}\n',
    'resource "aws_secretsmanager_secret_version" "a" {\n'
    '  secret_string = jsonencode({\n    k = @\n  })\n}\n',
    'resource "unheard_of" "a" {\n  value = @\n}\n',
    'resource "unheard_of" "a" {\n  values = [\n    @,\n  ]\n}\n',
    'resource "terraform_data" "a" {\n  connection {\n    private_key = @\n  }\n}\n',
    'resource "aws_lambda_function" "a" {\n  environment {\n    variables = {\n'
    '      DB_PASS = @\n    }\n  }\n}\n',
    'provider "aws" {\n  secret_key = @\n}\n',
    'provider "unheard" {\n  key = @\n}\n',
    'terraform {\n  backend "azurerm" {\n    access_key = @\n  }\n}\n',
    'locals {\n  x = @\n}\nresource "aws_ssm_parameter" "a" {\n  value = local.x\n}\n',
    'variable "x" {\n  default = @\n}\nresource "aws_ssm_parameter" "a" {\n  value = var.x\n}\n',
    'variable "x" {\n  default   = @\n  sensitive = true\n}\n',
    'output "x" {\n  value     = @\n  sensitive = true\n}\n',
    'module "m" {\n  source = "a/b/c"\n  x      = @\n}\n',
    'module "m" {\n  source = "./child"\n  x      = @\n}\n',
    'import {\n  to = random_password.p\n  id = @\n}\n'
    'resource "random_password" "p" {\n  length = 9\n}\n',
    'resource "aws_s3_bucket" "ruled" {\n  bucket = @\n}\n',
]
# "#" is the secret. Some of these are valid, and fail only when they are evaluated.
VALUES = [
    '"#"', '"#', '"#\\q#"', '"#"#"', '"#${#"', '"#${#}#"', '"#%{#"', "'#'", "“#”", '"#" "#"',
    '"#\n#\n#=="', '"#\\"', '"#\\u12#"', '"#${#.#}"', '"#${#(1)}"', '"#"# = #"', '"#" + 1',
    '<<EOT\n#\nk = #${\n}\n#\\\nEOT', '<<EOT\n#${#}\nEOT', '<<EOT\n#\n#', '<EOT\n#\n# #\nEOT',
    '<<EOT #\n#\nEOT', '["#" "#"]', '"#\r#"', '"#}\n}\n',
]
COMMANDS = [["validate"], ["validate", "--json"], ["lint", "--format", "sarif"],
            ["lint", "--format", "github"], ["plan"], ["parse", "main.tf"],
            ["parse", "--json", "main.tf"], ["eval", "--dir", ".", "1"]]


def check(folder, name, text, words):
    (folder / name).write_text(text)
    done = subprocess.run(["tfhush", *words], cwd=folder, capture_output=True, text=True)
    (folder / name).unlink()
    assert 0 <= done.returncode <= 3, done
    if SECRET in done.stdout + done.stderr:
        sys.exit(f"{' '.join(words)} prints the secret of\n{text}\n{done.stdout}{done.stderr}")


def main():
    rng = random.Random(1)
    cases = [(place, value) for place in PLACES for value in VALUES]
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 150
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "child").mkdir()
        (folder / "child/main.tf").write_text(
            'variable "x" {}\nresource "aws_ssm_parameter" "a" {\n  name = "n"\n'
            '  type = "String"\n  value = var.x\n}\n')
        (folder / ".tfhush.hcl").write_text(
            'rule "r" {\n  address = "*.ruled"\n  hide_output = [bucket]\n}\n')
        for place in PLACES:
            check(folder, "main.tf", place.replace("@", f'"{SECRET}"'), ["parse", "main.tf"])
        for i, (place, value) in enumerate(rng.sample(cases * len(COMMANDS), count)):
            text = place.replace("@", value.replace("#", SECRET))
            check(folder, "main.tf", text.replace("\n", rng.choice(["\n", "\r\n"])),
                  COMMANDS[i % len(COMMANDS)])
        tree = {"resource": {"aws_ssm_parameter": {"a": {"value": "@", "name": "n"}}}}
        for value in VALUES[:12]:
            text = json.dumps(tree, indent=rng.choice([None, 2]))
            for words in (["validate"], ["parse", "main.tf.json"]):
                planted = text.replace('"@"', value.replace("#", SECRET))
                check(folder, "main.tf.json", planted, words)
    print("no secret printed")


main()
