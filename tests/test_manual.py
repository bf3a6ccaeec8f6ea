"""The manual against the product. Run as a module, this rewrites the generated tables."""

import json
import math
import re
from pathlib import Path

import pytest

from mapgen.dominions.scenario.entries import Army, Entry, Pick
from mapgen.fairness.figures import FIGURES
from mapgen.fairness.options import FairnessOptions
from mapgen.pipeline.presets.layers import DEFAULT_STAGES, draft_of
from mapgen.pipeline.presets.plan import PRESET_KEYS, plan_build
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.settings import PlayerSettings
from mapgen.pipeline.presets.stage_listing import described, options_of
from mapgen.pipeline.worldfile import entries
from mapgen.stages import BUILT_IN

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MARK = "<!-- From the option models: python -m tests.test_manual -->\n"
FAMILIES = ("shares", "weights", "resources", "limits")
TABLE_MARK = "<!-- From the table of figures: python -m tests.test_manual -->\n"


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def stage_tables():
    stages = [described(Registry().find(name)) for name in BUILT_IN]
    summary = "These are no stage's options, but the keys under `fairness:` at the top of a preset."
    stages.append({"name": "fairness", "summary": summary, "options": options_of(FairnessOptions)})
    sections, first_with = [], {}
    for stage in stages:
        rows, repeated = [], {}
        for option in folded(stage["options"]):
            row = option_row(option)
            if (first := first_with.setdefault(row, stage["name"])) == stage["name"]:
                rows.append(row)
            elif "." not in option["name"]:
                repeated.setdefault(first, []).append(f"`{option['name']}`")
        also = [
            f" As [`{name}`](#{name}), it takes {', '.join(e)}." for name, e in repeated.items()
        ]
        sections.append(f"\n## {stage['name']}\n\n{stage['summary']}{''.join(also)}\n")
        if rows:
            sections += ["\n| Option | Default | Allowed | Is |\n|---|---|---|---|\n", *rows]
    return "".join(sections)


def folded(options):
    """An option with a key for each terrain or figure becomes one row."""
    for option in options:
        name = option["name"]
        keys = [each for each in options if each["name"].startswith(f"{name}.")]
        if name in FAMILIES:
            yield option | {"description": f"{option['description']} {keys_of(name, keys)}"}
        elif name.partition(".")[0] not in FAMILIES:
            yield option


def keys_of(family, keys):
    if family == "limits":
        return "The keys are the names of [the figures](fairness.md#the-figures)."
    defaults = []
    for key in keys:
        # One that depends on the game is given in its description.
        by_game = key["description"].partition("by default ")[2].rstrip(".")
        defaults.append(f"`{key['name'].partition('.')[2]}` {key['default'] or by_game or 0}")
    return f"The defaults are {'; '.join(defaults)}."


def option_row(option):
    default, allowed = option.get("default"), option["allowed"]
    shown = "" if default is None or isinstance(default, dict) else f"`{json.dumps(default)}`"
    allowed = "a mapping" if allowed.startswith("a mapping") else allowed
    return f"| `{option['name']}` | {shown} | {allowed} | {option['description']} |\n"


def test_the_stage_tables_come_from_the_models():
    assert page("docs/options.md").partition(MARK)[2] == stage_tables()


def test_every_option_is_described():
    options = [o for name in BUILT_IN for o in described(Registry().find(name))["options"]]
    options += options_of(FairnessOptions)
    assert options and [each["name"] for each in options if not each["description"]] == []


def figure_table():
    rows = ["\n| Figure | For each start | The starts should | Or else |\n"]
    rows.append("|---|---|---|---|\n")
    for figure in FIGURES:
        limit = figure.limit
        usual = limit.text(limit.usual) if limit and math.isfinite(limit.usual) else ""
        others = limit.exceptions().items() if limit else ()
        otherwise = "; ".join(f"{limit.text(width)} {when}" for when, width in others)
        name = f"`{figure.name}`" if figure.play else f"**`{figure.name}`**"
        rows.append(f"| {name} | {figure.meaning} | {usual} | {otherwise} |\n")
    return "".join(rows) + "\n"


def with_figure_table(text):
    before, _, rest = text.partition(TABLE_MARK)
    return before + TABLE_MARK + figure_table() + rest.lstrip("\n").partition("\n\n")[2]


def test_the_figures_come_from_their_table():
    assert page("docs/fairness.md") == with_figure_table(page("docs/fairness.md"))


def test_every_key_is_documented():
    stages = [name for names in DEFAULT_STAGES.values() for name in names]
    models = ["World", "Player", "Plane", "Lattice", "Province", "Connection"]
    scenario = [*Entry.model_fields, *Pick.model_fields, *Army.model_fields]
    expected = {
        "docs/presets.md": [*PRESET_KEYS, *PlayerSettings.model_fields, *stages, *scenario],
        "docs/formats.md": [k for e in models for k in getattr(entries, f"{e}Entry").model_fields],
    }
    for name, keys in expected.items():
        assert [key for key in keys if f"`{key}`" not in page(name)] == []


@pytest.mark.parametrize("name", ["docs/presets.md", "docs/fairness.md"])
def test_the_example_presets_are_valid(name, tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", page(name), re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.yaml").write_text(example, encoding="utf-8")
        assert plan_build(draft_of(tmp_path / "example.yaml")).world.warnings == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        file = path.parent / target if target else path
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", page("README.md"), re.MULTILINE)
    assert command in page(".ci/run")


if __name__ == "__main__":
    text = page("docs/options.md").partition(MARK)[0] + MARK + stage_tables()
    (ROOT / "docs/options.md").write_bytes(text.encode())
    (ROOT / "docs/fairness.md").write_bytes(with_figure_table(page("docs/fairness.md")).encode())
