"""`mapgen stages`, `mapgen presets` and `mapgen schema`."""

import json
import shutil
import textwrap
from pathlib import Path
from typing import Any

import click

from mapgen.cli.build import plugin_option
from mapgen.cli.terminal import printable

_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def _show(text: str, lead: str = "") -> None:
    """Print text after `lead`, wrapped so that it hangs clear of that."""
    width = max(min(shutil.get_terminal_size((100, 24)).columns, 100), len(lead) + 30)
    lines = textwrap.wrap(text, width - len(lead), break_long_words=False, break_on_hyphens=False)
    click.echo(printable(lead + f"\n{' ' * len(lead)}".join(lines)).rstrip())


def _warn(problems: list[str]) -> None:
    for problem in problems:
        click.echo(f"warning: {printable(problem)}", err=True)


@click.command()
@click.argument("name", required=False)
@plugin_option
@_json_option
def stages(name: str | None, plugins: tuple[Path, ...], as_json: bool) -> None:
    """List the stages, or explain the options of the stage NAME."""
    from mapgen.model.stage import PHASES
    from mapgen.pipeline.presets.registry import Registry, shipped_plugins
    from mapgen.pipeline.presets.stage_listing import described

    registry = Registry(plugins)
    entries, problems = ([registry.find(name)], registry.failures) if name else registry.survey()
    found = [
        described(entry) for phase in PHASES for entry in entries if entry.stage.phase == phase
    ]
    if as_json:
        click.echo(json.dumps({"stages": found, "failures": problems}, indent=2))
    elif name:
        _explain(found[0])
    else:
        _list(found)
        _show(", ".join(shipped_plugins()), "Shipped plugins, for --plugin NAME: ")
        _show("`mapgen stages NAME` explains a stage's options.")
    _warn(problems)


def _list(found: list[dict[str, Any]]) -> None:
    width = max(len(stage["name"]) for stage in found)
    for phase in dict.fromkeys(stage["phase"] for stage in found):
        _show(f"{phase}:")
        for stage in (each for each in found if each["phase"] == phase):
            _show(f"{stage['summary']} ({stage['source']})", f"  {stage['name']:<{width}}  ")
            own = [option for option in stage["options"] if "." not in option["name"]]
            if own:
                _show(", ".join(_setting(option, "=") for option in own), " " * (width + 4))
        click.echo()


def _setting(option: dict[str, Any], sign: str) -> str:
    default = option.get("default")
    if "default" not in option or isinstance(default, dict):
        return f"{option['name']}{sign}{'(required)' if option['required'] else '...'}"
    return f"{option['name']}{sign}{json.dumps(default, ensure_ascii=False, separators=(',', ':'))}"


def _explain(stage: dict[str, Any]) -> None:
    _show(stage["summary"], f"{stage['name']}: ")
    click.echo()
    for key in ("phase", "source", "requires", "provides"):
        value = stage[key] if isinstance(stage[key], str) else ", ".join(stage[key])
        _show(value or "nothing", f"{key:<10}")
    click.echo("\noptions, with their defaults:" if stage["options"] else "\nIt has no options.")
    for option in stage["options"]:
        _show(_setting(option, ": "), "  ")
        _show(f"{option['description']} Give {option['allowed']}.".strip(), " " * 6)


@click.command()
@_json_option
def presets(as_json: bool) -> None:
    """List the shipped presets, which `mapgen build` takes by name."""
    from mapgen.pipeline.presets import shipped

    found = [
        {"name": name, "summary": shipped.summary(path), "path": str(path)}
        for name, path in shipped.presets().items()
    ]
    if as_json:
        click.echo(json.dumps({"presets": found}, indent=2))
        return
    width = max(len(preset["name"]) for preset in found)
    for preset in found:
        _show(preset["summary"], f"{preset['name']:<{width}}  ")


@click.command()
@plugin_option
def schema(plugins: tuple[Path, ...]) -> None:
    """Print the JSON Schema of presets, for editors."""
    from mapgen.pipeline.presets.registry import Registry
    from mapgen.pipeline.presets.schema import schema_text

    registry = Registry(plugins)
    click.echo(schema_text(registry), nl=False)
    _warn(registry.survey()[1])
