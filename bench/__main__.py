"""usage: python3 -m bench TFHUSH [--only PART]... [--slow-peers] [--keep DIR] [DIR...]

Each DIR is linted as a whole, beside the same peers as the generated inputs.  If it holds a module,
a copy is validated, and with a terraform.tfstate also planned and reviewed.  A peer that is not on
PATH is left out; Terraform also needs $TF_PLUGIN_DIR, a folder that holds the aws provider.
"""
import argparse
import os
import shutil
import tempfile
from pathlib import Path

from . import editor, features, growth, peers
from .timing import available, keep_peers_offline

PARTS = ["peers", "folders", "features", "editor", "growth"]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("tfhush", type=Path)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--slow-peers", action="store_true", help="add fmt and tflint to lint -r")
    parser.add_argument("--keep", type=Path, help="leave the generated inputs here")
    args = parser.parse_intermixed_args()
    if not available("time"):
        parser.exit(1, "The benchmark needs GNU time (Debian's package is \"time\").\n")
    tfhush = args.tfhush.resolve()
    parts = args.only or PARTS
    keep_peers_offline()

    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        os.environ["TFHUSH_CACHE"] = str(work / "no-cache")
        if "peers" in parts:
            peers.run(tfhush, work, args.slow_peers)
        for number, folder in enumerate(args.folders):
            peers.lint(tfhush, folder, folder.name, args.slow_peers)
            if any(folder.glob("*.tf")):
                # A copy, since `terraform init` writes into the module.
                copy = shutil.copytree(folder, Path(scratch) / f"copy{number}", symlinks=True)
                peers.validate(tfhush, copy, folder.name)
                if (copy / "terraform.tfstate").exists():
                    peers.plan_and_review(tfhush, copy, folder.name)
        if "features" in parts:
            features.run(tfhush, work / "features")
        if "editor" in parts:
            editor.run(tfhush, work / "editor")
        if "growth" in parts:
            growth.run(tfhush, work / "growth")


main()
