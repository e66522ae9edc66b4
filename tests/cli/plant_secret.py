"""Plant secrets in random configurations, and look for them in all that tfhush prints.

usage: plant_secret.py [CASES]

A secret starts in a variable, a type with no schema, a document or an ignored value. It passes
through expressions, modules, unmarked copies and errors. Terraform's own marks
would let many of these through. --show-sensitive must bring it out, or the case proves nothing.
"""
import base64
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

# Each keeps a string a string. These leave the secret readable, so a copy can be recognised.
KEEPING = [
    '"pre-${X}-post"', 'format("%s/%d", X, 7)', 'join(",", ["a", X])', "jsonencode({ k = [X] })",
    "[X][0]", '{ a = X, b = 1 }["a"]', "true ? X : null", 'try(X, "")', 'coalesce("", X)',
    "[for v in [X] : v][0]", 'lookup(merge({ a = X }, { b = "" }), "a")', "one(toset([X]))",
    '"%{ for v in [X] }${v}\\n%{ endfor }second line"', "yamlencode({ k = X })", "trimspace(X)",
    "keys({ (X) = 1 })[0]", 'values(zipmap(["k"], [X]))[0]', "flatten([[X]])[0]",
    'templatestring(local.template, { v = X })', "base64decode(base64encode(X))",
]
# These change its bytes, so only a mark can follow it.
DISGUISING = ["upper(X)", "base64encode(X)", "strrev(X)", "substr(X, 3, -1)"]
SHAPES = ["X", "[1, X]", '{ open = "shown", shut = X }', 'toset(["a", X])', "{ (X) = 1 }",
          "tomap({ k = X })"]
ERRORS = [
    "X + 1", "tonumber(X)", "{ a = 1 }[X]", "[1][X]", "jsondecode(X).x", 'regex("^$", X)',
    "file(X)", "cidrhost(X, 1)", "parseint(X, 2)", "tobool(X)", 'timeadd(X, "1h")',
    'lookup({ a = 1 }, X)', 'format("%d", X)', "{ for v in [X, X] : v => 1 }", "X ? 1 : 2",
    'regex("(${X}", "a")', "base64decode(X)", "tolist({ (X) = 1 })", "index([1], X)",
]
# A sensitive document, and how a provider might repeat its secret with no mark.
DOCUMENTS = [
    '{"user": "app", "password": "X"}', "auth:\n  token: X\nreplicas: 2\n",
    "- name: A\n  value: X\n",
    "postgres://app:X@db:5432/app", "app:X@tcp(db)/app", "Server=db;User Id=app;Password=X;",
    "host=db password=X", "PORT=80\nKEY=X\n", "<db><password>X</password></db>",
    "a: 1\n---\nb:\n  secret: X\n", '{"config": "{\\"key\\": \\"X\\"}"}',
]
REPEATS = [
    lambda secret: secret, lambda secret: json.dumps({"k": [secret]}),
    lambda secret: f"k: {secret}\n",
    lambda secret: base64.b64encode(f"app:{secret}".encode()).decode(),
]
PROVIDER = 'provider["terraform.io/builtin/terraform"]'


def chain(rng, start, steps):
    for _ in range(rng.randrange(4)):
        start = rng.choice(steps).replace("X", f"({start})")
    return start


def in_state(name, text, marked):
    typed = {"value": text, "type": "string"}
    paths = [[{"type": "get_attr", "value": "input"}]] if marked else []
    attributes = {"id": name, "input": typed, "output": typed, "triggers_replace": None}
    return {"mode": "managed", "type": "terraform_data", "name": name, "provider": PROVIDER,
            "instances": [{"attributes": attributes, "sensitive_attributes": paths}]}


def untyped(mode, name, **attributes):
    return {"mode": mode, "type": "unheard_of", "name": name,
            "provider": 'provider["registry.terraform.io/hashicorp/unheard"]',
            "instances": [{"attributes": {"id": name, **attributes}}]}


def write_case(rng, folder, new, old, fleeting, inner, kept):
    """Returns whether the case ends in an error."""
    origin = rng.choice(["var.secret", "var.record.field", f'sensitive("{new}")',
                         "terraform_data.holder.output", "nonsensitive(var.secret)",
                         "data.unheard_of.read.value",
                         "terraform_data.hidden.output"])
    steps = KEEPING + DISGUISING
    value = chain(rng, "module.relay.out", steps)
    shaped = rng.choice(SHAPES).replace("X", f"({value})")
    fails = rng.random() < 0.4
    fault = rng.choice([
        "locals {\n  bad = %s\n}\n" % rng.choice(ERRORS).replace("X", f"({value})"),
        "locals {\n  bad = %s\n}\n" % rng.choice(ERRORS).replace("X", "var.fleeting"),
        'resource "terraform_data" "guard" {\n  lifecycle {\n    precondition {\n'
        '      condition = %s == ""\n      error_message = "Got ${%s}."\n    }\n  }\n}\n'
        % (f"({value})", value),
    ])
    keyed = f"toset([nonsensitive(sensitive({chain(rng, 'var.secret', KEEPING)}))])"
    (folder / "relay").mkdir()
    (folder / "relay/main.tf").write_text(
        'variable "in" {}\nlocals {\n  template = "<$${v}>"\n}\n'
        'output "out" {\n  value = %s\n}\n' % chain(rng, "var.in", steps))
    (folder / "main.tf").write_text(f"""
variable "secret" {{ sensitive = true }}
variable "record" {{ sensitive = true }}
variable "fleeting" {{ ephemeral = true }}
locals {{
  template = "<$${{v}}>"
}}
module "relay" {{
  source = "./relay"
  in     = {chain(rng, origin, steps)}
}}
resource "terraform_data" "holder" {{ input = var.secret }}
data "unheard_of" "read" {{}}
resource "unheard_of" "made" {{ text = "{old}" }}
resource "unheard_of" "new" {{
  nested {{ text = "{old}" }}
}}
resource "terraform_data" "hidden" {{ input = "{new}" }}
resource "terraform_data" "document" {{
  input = sensitive({json.dumps(rng.choice(DOCUMENTS).replace("X", inner))})
}}
resource "terraform_data" "keeping" {{
  input = "placeholder"
  lifecycle {{ ignore_changes = [input] }}
}}
resource "terraform_data" "reading" {{
  input = {chain(rng, "terraform_data.keeping.output", steps)}
}}
resource "terraform_data" "created" {{ input = {shaped} }}
resource "terraform_data" "updated" {{ input = {shaped} }}
resource "terraform_data" "replaced" {{ triggers_replace = {shaped} }}
resource "terraform_data" "ruled" {{ input = {shaped} }}
resource "terraform_data" "keyed" {{ for_each = {keyed} }}
resource "terraform_data" "ignoring" {{
  input = {shaped}
  lifecycle {{ ignore_changes = [input] }}
}}
output "out" {{
  value = nonsensitive(sensitive({chain(rng, "terraform_data.holder.output", KEEPING)}))
}}
""" + (fault if fails else ""))
    (folder / "terraform.tfvars").write_text(
        f'secret = "{new}"\nrecord = {{ field = "{new}" }}\nfleeting = "{fleeting}"\n')
    (folder / ".tfhush.hcl").write_text(
        'rule "r" {\n  address = "*.ruled"\n  ignore_changes = [input]\n}\n'
        'rule "h" {\n  address = "*.hidden"\n  hide_output = [input]\n}\n')
    resources = [in_state("holder", new, True), in_state("deleted", old, True)] + [
        in_state(name, f"was {old}", False)
        for name in ("updated", "replaced", "ruled", "ignoring")] + [
        in_state("hidden", new, False), in_state("keeping", kept, False),
        in_state("repeating", rng.choice(REPEATS)(inner), False),
        untyped("data", "read", value=new), untyped("managed", "gone", value=old),
        untyped("managed", "made", text="other", nested=[{"value": new}])]
    (folder / "terraform.tfstate").write_text(json.dumps({"version": 4, "resources": resources}))
    return fails


def run(folder, *words, stdin=""):
    done = subprocess.run(["tfhush", *words], cwd=folder, input=stdin, capture_output=True,
                          text=True)
    assert 0 <= done.returncode <= 3, (words, done.returncode, done.stderr)
    return done


def assert_hidden(secrets, folder, *words, stdin=""):
    done = run(folder, *words, stdin=stdin)
    printed = done.stdout + done.stderr
    for secret in secrets:
        encoded = base64.b64encode(secret.encode()).decode()
        repeated = base64.b64encode(f"app:{secret}".encode()).decode()
        for form in (secret[-7:], secret[-7:].upper(), secret[:-8:-1], encoded, repeated):
            assert form not in printed, f"{' '.join(words)} prints {form}:\n{printed}"


def check_diff(seed, folder, secrets):
    """The base has the old secret where the edit has the new one, or is another configuration."""
    new, old, fleeting, inner = secrets
    base = folder / "base"
    base.mkdir()
    rng = random.Random(seed + seed % 2)
    for _ in "noeik":
        rng.getrandbits(64)
    write_case(rng, base, old, old, fleeting, inner, "kept")
    # A secret also stands among symbols: in a template, in a call, and in a loop.
    for side in (base, folder):
        (side / "symbols.tf").write_text("""
variable "open" {}
resource "terraform_data" "among_symbols" {
  input = ["${var.open}/${nonsensitive(var.secret)}",
    replace(var.open, "a", nonsensitive(var.secret)),
    nonsensitive(upper("${var.open}${upper(var.secret)}")) == "",
    [for x in var.open : [x, var.secret]],
    merge(var.open, { (nonsensitive(var.secret)) = 1 }), var.open ? strrev(var.secret) : ""]
}
""")
    for sides in ((base, folder), (folder, base)):
        for form in ("text", "json", "markdown", "github", "sarif"):
            assert_hidden(secrets, folder, "diff", "--format", form, "--show-suppressed",
                          "--from", *map(str, sides))
    shown = run(folder, "diff", "--from", "base", "--show-sensitive").stdout
    assert fleeting not in shown
    (folder / "symbols.tf").unlink()
    return new in shown and old in shown


def check_case(seed, folder):
    rng = random.Random(seed)
    new, old, fleeting, inner, kept = [f"{kind}-0a{rng.getrandbits(64):016x}" for kind in "noeik"]
    secrets = [new, old, fleeting, inner]
    fails = write_case(rng, folder, new, old, fleeting, inner, kept)
    for form in ("text", "json", "markdown"):
        assert_hidden(secrets + [kept], folder, "plan", "--format", form)
        assert_hidden(secrets, folder, "plan", "--format", form, "--show-suppressed", "--suggest")
    assert_hidden([fleeting], folder, "plan", "--show-sensitive")
    assert_hidden(secrets, folder, "expand")
    shown = run(folder, "plan", "--json", "--show-sensitive")
    assert (shown.returncode == 1) == fails, shown.stdout
    compared = check_diff(seed, folder, secrets)
    if fails:
        return "failed"
    assert new in shown.stdout and old in shown.stdout and kept in shown.stdout
    (folder / "elsewhere").mkdir()
    for form in ("text", "json", "markdown"):
        assert_hidden(secrets + [kept], folder / "elsewhere", "review", "-", "--format", form,
                      "--suggest", stdin=shown.stdout)
    # Terraform has the schema, and so marks the values of a type that we do not know.
    plan = json.loads(shown.stdout)
    for change in plan["resource_changes"]:
        if change["type"] == "unheard_of":
            change["change"].update(before_sensitive=True, after_sensitive=True)
    read = {"address": "data.unheard_of.read", "mode": "data", "values": {"value": new},
            "sensitive_values": {"value": True}}
    plan["prior_state"] = {"values": {"root_module": {"resources": [read]}}}
    plan["variables"] = {"secret": {"value": new}, "record": {"value": {"field": new}}}
    if "unheard_of" in (folder / "main.tf").read_text().split("data ")[0]:
        return "planned"
    for form in ("text", "json", "markdown"):
        assert_hidden(secrets + [kept], folder, "review", "-", "--format", form,
                      stdin=json.dumps(plan))
        assert_hidden(secrets, folder, "review", "-", "--format", form, "--show-suppressed",
                      "--suggest", stdin=json.dumps(plan))
    return "compared" if compared else "planned"


def main():
    outcomes = Counter()
    for seed in range(int(sys.argv[1]) if len(sys.argv) > 1 else 40):
        with tempfile.TemporaryDirectory() as folder:
            try:
                outcomes[check_case(seed, Path(folder))] += 1
            except AssertionError as leak:
                sys.exit(f"seed {seed}: {leak}\n{(Path(folder) / 'main.tf').read_text()}")
    assert outcomes["compared"] and outcomes["failed"]
    print("no secret printed")


main()
