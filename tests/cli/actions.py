"""Print the JSON plan on standard input as a line for each thing that it says."""
import json
import sys

plan = json.load(sys.stdin)
for diagnostic in plan["diagnostics"]:
    print(f"{diagnostic['severity']}: {diagnostic['summary']}")
for entry in plan.get("resource_changes", []):
    words = ["+".join(entry["change"]["actions"]), entry["address"], entry.get("action_reason")]
    print(*filter(None, words))
    for doubt in entry.get("unsure", []):
        print(f"  unsure {doubt['path']}: {doubt['why']}")
for name, change in plan.get("output_changes", {}).items():
    words = [*change["actions"], f"output.{name}", json.dumps(change.get("after"))]
    print(*words, *(["unsure"] if "unsure" in change else []))
for member in ("unsure_blocks", "data_from_state"):
    for item in plan.get(member, []):
        print(member, json.dumps(item))
