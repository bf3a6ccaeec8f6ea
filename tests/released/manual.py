"""The names that a manual shows. Run as a module, this prints those of a checkout as JSON."""

import json
import re
import sys
from pathlib import Path

OWNERS = "world player plane torus triangle province terrain connection border result grid graph"
OWNERS += " rules output Shape Label"


def api_names(root):
    """Such as `build` and `plane.flip`."""
    page = (root / "docs/api.md").read_text("utf-8")
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", page, re.MULTILINE))
    members = re.findall(rf"`((?:{'|'.join(OWNERS.split())})\.\w+)", page)
    return sorted(
        {*re.findall(r"`(\w+)[`(]", first_cells), *members} - {"world.json", "world.output"}
    )


def command_names(root):
    """Such as `build` and `build --seed`."""
    names = set()
    for page in (root / "README.md", *(root / "docs").glob("*.md")):
        text = page.read_text("utf-8")
        for command, rest in re.findall(
            r"(?:^|`)mapgen ([a-z][a-z-]*)([^`#\n]*)", _code_in(text), re.M
        ):
            names |= {command, *(f"{command} {flag}" for flag in re.findall(r" (--[a-z-]+)", rest))}
    return sorted(names)


def _code_in(text):
    blocks = re.findall(r"^```sh\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    return "\n".join([*blocks, *re.findall(r"`mapgen [^`]*`", text)])


def names_in(root):
    return {"api": api_names(root), "commands": command_names(root)}


if __name__ == "__main__":
    print(json.dumps(names_in(Path(sys.argv[1])), indent=0))
