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
TABLE_MARK = "<!-- From the table of figures: python -m tests.test_manual -->\n"


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def stage_tables():
    sections = []
    stages = [described(Registry().find(name)) for name in BUILT_IN if name != "dominions"]
    summary = "These are no stage's options, but the keys under `fairness:` at the top of a preset."
    rules = {"name": "fairness", "summary": summary, "options": options_of(FairnessOptions)}
    for stage in (*stages, rules):
        sections.append(f"\n### {stage['name']}\n\n{stage['summary']}\n")
        if stage["options"]:
            sections.append("\n| Option | Default | Allowed | Is |\n|---|---|---|---|\n")
        for option in stage["options"]:
            default, allowed = option.get("default"), option["allowed"]
            shown = (
                "" if default is None or isinstance(default, dict) else f"`{json.dumps(default)}`"
            )
            allowed = "a mapping" if allowed.startswith("a mapping") else allowed
            sections.append(
                f"| `{option['name']}` | {shown} | {allowed} | {option['description']} |\n"
            )
    return "".join(sections)


def test_the_stage_tables_come_from_the_models():
    assert page("docs/presets.md").partition(MARK)[2] == stage_tables()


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
    expected = {
        "docs/presets.md": [*PRESET_KEYS, *PlayerSettings.model_fields, *stages],
        "docs/scenarios.md": [*Entry.model_fields, *Pick.model_fields, *Army.model_fields],
        "docs/formats.md": Registry().find("dominions").stage.options.model_fields,
        "docs/worlds.md": [k for e in models for k in getattr(entries, f"{e}Entry").model_fields],
    }
    for name, keys in expected.items():
        assert [key for key in keys if f"`{key}`" not in page(name)] == []


@pytest.mark.parametrize(
    "name", ["docs/hosting.md", "docs/presets.md", "docs/scenarios.md", "docs/underworld.md"]
)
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
    text = page("docs/presets.md").partition(MARK)[0] + MARK + stage_tables()
    (ROOT / "docs/presets.md").write_bytes(text.encode())
    (ROOT / "docs/fairness.md").write_bytes(with_figure_table(page("docs/fairness.md")).encode())
