from pathlib import Path
from textwrap import dedent, indent

import pytest
from click.testing import CliRunner

from mapgen.cli import main

SMALL_PRESET = """\
players: 2
name: Small
seed: 1
theme: {base: flat, density: 0}
layout: {chunks: {pitch: 64}}
populate: [terrain]
export: []
validate: []
"""


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs mapgen in an empty folder that holds the quick preset small.yaml."""
    monkeypatch.chdir(tmp_path)
    Path("small.yaml").write_text(SMALL_PRESET)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def plugin(tmp_path):
    """Writes a plugin of one stage, whose body begins at line 7."""

    def write(body="pass", phase="populate", name="probe", file=None, declares=""):
        path = tmp_path / (file or f"{name}.py")
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            "from mapgen import *\n"
            "class ProbeOptions(Options):\n"
            "    depth: int = 3\n"
            '    """How [bold]deep[/bold]."""\n'
            f"@stage({phase!r}, {declares})\n"
            f"def {name}(world, options: ProbeOptions, rng):\n"
            f"{indent(dedent(body).strip(), '    ')}\n"
            "    return world\n"
        )
        return path

    return write
