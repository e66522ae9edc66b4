"""Plan one resource, and print what is decided about it.

usage: one_object.py TYPE STATE-ATTRIBUTES-AS-JSON BODY [MORE-CONFIGURATION]
"""
import json
import subprocess
import sys
from pathlib import Path

kind, attributes, body, *more = sys.argv[1:]
source = "registry.terraform.io/hashicorp/" + kind.split("_")[0]
if kind == "terraform_data":
    source = "terraform.io/builtin/terraform"
instance = {"attributes": {"id": "1", **json.loads(attributes)}}
resource = {"mode": "managed", "type": kind, "name": "it", "provider": f'provider["{source}"]'}
shown = subprocess.run(["tfhush", "schema", "show", kind, "--json"], capture_output=True, text=True)
instance["schema_version"] = json.loads(shown.stdout).get("schema", {}).get("schema_version", 0)
state = {"version": 4, "resources": [{**resource, "instances": [instance]}]}
Path("terraform.tfstate").write_text(json.dumps(state))
lines = body.replace("; ", "\n")
Path("main.tf").write_text(
    f'resource "{kind}" "it" {{\n{lines}\n}}\n' + "\n".join(more).replace("; ", "\n")
)

run = subprocess.run(["tfhush", "plan", "--json", "--show-sensitive"], capture_output=True)
plan = json.loads(run.stdout)
for diagnostic in plan["diagnostics"]:
    if diagnostic["severity"] == "error":
        print("error:", diagnostic["summary"], diagnostic["detail"])
for entry in plan.get("resource_changes", []):
    change = entry["change"]
    forcing = [".".join(map(str, path)) for path in change.get("replace_paths", [])]
    print(*change["actions"], *forcing, *["(may replace)"] * bool(entry.get("may_replace")))
    for name in sorted(change["before"]) if change["actions"] == ["update"] else []:
        if change["after_unknown"].get(name) is True:
            print(f"  {name} is unknown")
        elif change["before"][name] != change["after"].get(name):
            print(f"  {name} =", json.dumps(change["after"].get(name)))
    for hidden in entry.get("suppressed", []):
        print("  suppressed", hidden["path"], *["(would replace)"] * hidden.get("would_replace", 0))
    for doubt in entry.get("unsure", []):
        print(f"  unsure {doubt['path']}: {doubt['why']}")
