"""How each provider is configured so that it plans with dummy keys and reaches only loopback."""
from __future__ import annotations

from pathlib import Path
from typing import Any

NIL_ID = "00000000-0000-0000-0000-000000000001"
DEFAULT_TAGS = {"from-provider": "tag"}
REGION = "us-east-1"
PROJECT = "measured-project"


def environment(name: str, home: Path, mock: str) -> dict[str, str]:
    quiet = (
        "SDK",
        "SDK_PROTO",
        "SDK_FRAMEWORK",
        "SDK_HELPER_SCHEMA",
        "SDK_MUX",
        "PROVIDER_" + name.upper(),
    )
    return {
        "HOME": str(home),
        "TMPDIR": str(home),
        "GOGC": "400",
        "GOMAXPROCS": "1",
        "HTTP_PROXY": "http://" + mock,
        "HTTPS_PROXY": "http://" + mock,
        "SSL_CERT_FILE": str(home / "mock.pem"),
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_MAX_ATTEMPTS": "1",
        "GCE_METADATA_HOST": mock,
        "ARM_PROVIDER_ENHANCED_VALIDATION": "false",
        "CHECKPOINT_DISABLE": "1",
        **{"TF_LOG_" + part: "off" for part in quiet},
    }


def provider_block(name: str, mock: str) -> dict[str, Any]:
    """The arguments for every version of a provider; each version takes those that it knows."""
    azure = {
        "subscription_id": NIL_ID,
        "tenant_id": NIL_ID,
        "client_id": NIL_ID,
        "client_secret": "dummy",
        "environment": "public",
        "use_cli": False,
        "use_msi": False,
        "features": {},
        "skip_provider_registration": True,
        "skip_credentials_validation": True,
    }
    blocks: dict[str, dict[str, Any]] = {
        "aws": {
            "region": REGION,
            "access_key": "dummy",
            "secret_key": "dummy",
            "max_retries": 1,
            "skip_credentials_validation": True,
            "skip_metadata_api_check": True,
            "skip_requesting_account_id": True,
            "skip_get_ec2_platforms": True,
            "skip_region_validation": True,
            "default_tags": {"tags": DEFAULT_TAGS},
            "endpoints": {"*": "http://" + mock},
        },
        "google": {
            "project": PROJECT,
            "region": "us-central1",
            "zone": "us-central1-a",
            "access_token": "dummy",
            "add_terraform_attribution_label": False,
        },
        "azurerm": azure,
        "azuread": azure,
        "kubernetes": {"host": "http://" + mock},
        "helm": {"kubernetes": {"host": "http://" + mock}},
        "github": {"base_url": f"http://{mock}/"},
        "vault": {
            "address": "http://" + mock,
            "token": "dummy",
            "max_retries": 0,
            "skip_child_token": True,
            "skip_get_vault_version": True,
            "vault_version_override": "1.21.0",
        },
    }
    return blocks.get(name, {})


def sample_hints(name: str, home: Path) -> dict[str, list[Any]]:
    """Values to try first for top-level arguments that a provider checks only while it plans."""
    if name == "helm":
        for chart in ("one", "two"):
            (home / chart).mkdir()
            (home / chart / "Chart.yaml").write_text(
                f"apiVersion: v2\nname: {chart}\nversion: 1.0.0\n"
            )
        return {
            "chart": [str(home / "one"), str(home / "two")],
            "version": ["1.0.0", "0.9.0"],
            "values": ["a: 1", "b: 2"],
        }
    if name == "aws":
        return {"region": [REGION, "us-west-2"]}
    if name == "google":
        return {
            "project": [PROJECT, "another-project"],
            "region": ["us-central1", "us-east1"],
            "zone": ["us-central1-a", "us-central1-b"],
        }
    return {}
