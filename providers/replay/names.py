"""Well-formed values for what only a cloud could give, made up from an attribute's name."""
from __future__ import annotations

import hashlib
import re
from pathlib import Path

from measure.settings import NIL_ID, PROJECT, REGION

ACCOUNT = "123456789012"
FIXED = {
    "account_id": ACCOUNT,
    "number": ACCOUNT,
    "partition": "aws",
    "dns_suffix": "amazonaws.com",
    "project": PROJECT,
    "project_id": PROJECT,
    **dict.fromkeys(("tenant_id", "object_id", "principal_id", "client_id"), NIL_ID),
    "subscription_id": NIL_ID,
}
PLACES = {
    "aws": {"region": REGION, "availability_zone": REGION + "a"},
    "google": {"region": "us-central1", "location": "us-central1", "zone": "us-central1-a"},
    "azurerm": {"location": "westeurope"},
}


class Names:
    def __init__(self, id_forms: dict[str, str]) -> None:
        self.id_forms = id_forms

    def value(self, type_name: str, label: str, name: str) -> str | None:
        """The attribute `name` of the object `label`, or None if the name says too little."""
        provider, service, *_ = type_name.split("_") + [""]
        label = re.sub(r"[^a-z0-9]", "", label.lower())[:16] or "object"
        if type_name == "aws_region":
            return REGION
        if fixed := FIXED.get(name) or PLACES.get(provider, {}).get(name):
            return fixed
        if name == "id":
            return self._id(type_name, label)
        if name == "self_link":
            return "https://www.googleapis.com/compute/v1/" + self._id(type_name, label)
        if name == "arn" or name.endswith("_arn"):
            if service == "iam" or "role" in name:
                return f"arn:aws:iam::{ACCOUNT}:role/{label}"
            return f"arn:aws:{service}:{REGION}:{ACCOUNT}:{type_name.split('_')[-1]}/{label}"
        if name == "email" or name.endswith("_email"):
            return f"{label}@{PROJECT}.iam.gserviceaccount.com"
        if name.endswith("_id"):
            return self._id(self._owner(provider, name.removesuffix("_id")), label)
        for pattern, value in (
            (r"name|bucket|result|hex|identifier", label),
            (r"ur[il]|endpoint", f"https://{label}.example.com/"),
            (r"address|ip", "10.0.0.4"),
            (r"cidr_block", "10.0.0.0/16"),
            (r"at|time|timestamp|date", "2026-01-01T00:00:00Z"),
        ):
            if re.search(f"(^|_)({pattern})$", name):
                return value
        return None

    def _owner(self, provider: str, noun: str) -> str:
        """The type that an argument such as subnet_id points to."""
        words = noun.split("_")
        guesses = [f"{provider}_{'_'.join(words[start:])}" for start in range(len(words))]
        return next((guess for guess in guesses if guess in self.id_forms), guesses[0])

    def _id(self, type_name: str, label: str) -> str:
        if form := self.id_forms.get(type_name):
            form = re.sub(r"\{\{project(_id)?\}\}", PROJECT, form)
            form = re.sub(r"\{\{(region|location)\}\}", "us-central1", form)
            form = form.replace("{{zone}}", "us-central1-a")
            if "{{" in form:
                return re.sub(r"\{\{.*?\}\}", label, form)
            return form if form.endswith("default") else form.rpartition("/")[0] + "/" + label
        if type_name.startswith("aws_"):
            digits = hashlib.sha256(label.encode()).hexdigest()[:17]
            noun = type_name.split("_")[-1]
            return {"group": "sg"}.get(noun, noun) + "-" + digits
        return label


def id_forms(repositories: list[Path]) -> dict[str, str]:
    """Google's and Azure's manuals show what each type's id looks like."""
    forms: dict[str, str] = {}
    for page in (p for folder in repositories for p in sorted(folder.glob("website/docs/r/*"))):
        text = page.read_text(errors="replace")
        if found := re.search(
            r'terraform import (azurerm_\w+)\.\S+ "?(/subscriptions[^"\s]+)', text
        ):
            forms[found[1]] = found[2]
        elif (title := re.search(r"^# (google[\w\\]+)", text, re.M)) and (
            found := re.search(r"identifier for the resource with format `(.*?)`", text)
        ):
            forms[title[1].replace("\\", "")] = found[1]
    return forms
