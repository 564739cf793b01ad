"""Writes THIRD-PARTY-LICENSES.txt, which the wheel carries: the licence texts of every crate that is built into it."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

OUTPUT = Path("THIRD-PARTY-LICENSES.txt")
LICENCE_FILE = re.compile(r"(?i)(un)?licen[cs]e|copying|notice|copyright")
HEAD = """The licences of the Rust crates that yunhan is built from.
Where a crate offers a choice, the MIT licence is taken.
`python .ci/licences.py` writes this file.
"""


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], stdout=subprocess.PIPE, text=True, check=True).stdout


def texts(folder: Path, licence: str) -> list[str]:
    paths = sorted(path for path in folder.iterdir() if path.is_file() and LICENCE_FILE.match(path.name))
    if any("mit" in path.name.lower() for path in paths) and "AND" not in licence:
        paths = [path for path in paths if re.search("(?i)mit|notice|copyright", path.name)]
    found = ["\n".join(line.rstrip() for line in path.read_text("utf-8").strip().splitlines()) for path in paths]
    return found or [f"Under {licence}, whose text stands elsewhere in this file. The crate has no copy of its own."]


def page() -> str:
    tree = cargo("tree", "-p", "yunhan-python", "--target=all", "--edges=normal,no-proc-macro", "--prefix=none")
    built = {tuple(line.split()[:2]) for line in tree.splitlines()}
    holders: dict[str, set[str]] = defaultdict(set)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in built:
            for text in texts(Path(crate["manifest_path"]).parent, crate["license"] or ""):
                holders[text].add(crate["name"])
    sections = sorted(f"{', '.join(sorted(names))}\n\n{text}\n" for text, names in holders.items())
    return f"\n{'=' * 79}\n".join([HEAD, *sections])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        OUTPUT.write_text(page(), "utf-8")
    elif OUTPUT.read_text("utf-8") != page():
        sys.exit(f"{OUTPUT} is out of date; run python .ci/licences.py")
