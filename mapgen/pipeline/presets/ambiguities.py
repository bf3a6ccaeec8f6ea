"""Refusing presets that are valid, but may well say something other than their author meant.

Only a new build asks. A stored world opens whatever its preset says.
"""

import re
from collections.abc import Iterator

from mapgen.documents.nodes import KeyPath, Node, mistake
from mapgen.errors import InputError
from mapgen.fairness.figures import FIGURES
from mapgen.fairness.limits import Spread
from mapgen.model.stage import Phase
from mapgen.pipeline.presets.fairness import Statement
from mapgen.pipeline.presets.layers import Draft
from mapgen.pipeline.presets.steps import Step
from mapgen.stages import OPTIONAL
from mapgen.stages.populate.terrain import Shares, TerrainOptions

_NEAR = 0.05  # of the map: two readings that differ by less are the same
_FAR_LARGER = 10  # than every fraction: such a number is not on their scale
_PART_OF_A_TITLE = re.compile(r" #\S| +# ?[0-9]+ *$")
_PART_OF_A_LINE = re.compile(r" #[0-9]")


def refuse_cut_text(draft: Draft) -> None:
    """To YAML, `name: Game #3` is the name 'Game' and a comment."""
    texts = [(["name"], draft.settings.get("name"), _PART_OF_A_TITLE)]
    for phase, uses in draft.phases.items():
        for name, options in uses:
            if isinstance(options.value, dict):
                description = options.value.get("description")
                texts.append(([phase, name, "description"], description, _PART_OF_A_TITLE))
    if players := draft.settings.get("players"):
        texts += [(["players"], node, _PART_OF_A_LINE) for node in _texts_in(players)]
    for path, node, pattern in texts:
        if node and pattern.match(node.comment):
            whole = f"{node.typed}{node.comment}".strip()
            raise mistake(
                node.place,
                path,
                f"# starts a comment, so this is only '{node.typed}'. To keep the rest, put "
                f'quotes round it: "{whole}". For a comment, put two spaces before the # '
                "and words after it",
            )


def _texts_in(node: Node) -> Iterator[Node]:
    if isinstance(node.value, str):
        yield node
    elif isinstance(node.value, dict | list):
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _texts_in(inner)


def refuse_dropped_stages(draft: Draft, steps: list[Step]) -> None:
    """Only of `populate`, which makes another map. Files that were left out can be exported."""
    if message := dropped_stages(draft, steps, "populate"):
        raise mistake(draft.phases["populate"][0].options.place, ["populate"], message)


def dropped_stages(draft: Draft, steps: list[Step], phase: Phase) -> str | None:
    """A list that was written only to set options also removes the stages that it leaves out."""
    listed = [step for step in steps if step.stage.phase == phase]
    defaults, names = draft.defaults[phase], draft.listed_for_options.get(phase, [])
    missing = [name for name in defaults if all(step.stage.name != name for step in listed)]
    # A preset that mapgen saved has every option of every stage, and means what it lists.
    is_saved = all(_has_every_option(step) for step in listed if step.stage.name in names)
    is_built_in = set(names) <= {*defaults, *(n for n in OPTIONAL if OPTIONAL[n] == phase)}
    if not (names and missing and is_built_in) or is_saved:
        return None
    consequence = ", so nothing makes the map fair" if "balance" in missing else ""
    return (
        f"'{phase}:' lists only {', '.join(names)}, which leaves out {', '.join(missing)}"
        f"{consequence}. To set options and keep every stage, write 'options:' in place of "
        f"'{phase}:', as in 'options: {{{names[0]}: {{...}}}}'. To leave the others out on "
        f"purpose, also write '{phase}: [{', '.join(names)}]'"
    )


def _has_every_option(step: Step) -> bool:
    return step.options.model_fields_set == set(type(step.options).model_fields)


def refuse_numbers_for_percentages(steps: list[Step], statements: list[Statement]) -> None:
    errors = [error for statement in statements for error in _loose_limits(statement)]
    for step in steps:
        if isinstance(step.options, TerrainOptions) and "shares" in step.written.value:
            path = [step.stage.phase, step.stage.name, "shares"]
            errors += _oversized_shares(step.options.shares, step.written.value["shares"], path)
    if errors:
        raise InputError.of(problem for error in errors for problem in error.problems)


def _oversized_shares(shares: Shares, written: Node, path: KeyPath) -> Iterator[InputError]:
    """`forest: 30` is weighed against fractions, be they the defaults or the preset's own."""
    stated = written.plain()
    numbers = {key: value for key, value in stated.items() if isinstance(value, int | float)}
    has_defaults = any(share and key not in stated for key, share in shares)
    fractions = [value for value in numbers.values() if 0 < value < 1]
    total = sum(share for _, share in shares)
    for terrain, value in numbers.items():
        part = dict(shares)[terrain] / total
        is_among_fractions = has_defaults or (fractions and value > _FAR_LARGER * max(fractions))
        if value >= 1 and is_among_fractions and abs(part - value / 100) > _NEAR:
            yield mistake(
                written.locate([terrain]),
                [*path, terrain],
                f"{value:g} would make {part:.0%} of the map {terrain}, since the other shares are "
                f"fractions. For {value:g}% of the map, write '{terrain}: {value:g}%'; for "
                f"{part:.0%}, write '{terrain}: {part:.0%}'. Whole numbers work as proportions "
                "if every terrain has one",
            )


def _loose_limits(statement: Statement) -> Iterator[InputError]:
    """`territory: 2` is a spread of 200%."""
    rules, written, path = statement
    for figure in FIGURES:
        limit, name = rules.limits.of(figure.name) or 0, figure.name
        is_large_spread = isinstance(figure.limit, Spread) and limit >= 1
        if is_large_spread and "%" not in str(written.plain()["limits"][name]):
            yield mistake(
                written.locate(["limits", name]),
                [*path, "limits", name],
                f"{limit:g} would allow a spread of {limit:.0%}, which is hardly a limit. For "
                f"{limit:g}%, write '{name}: {limit:g}%'; for {limit:.0%}, write "
                f"'{name}: {limit:.0%}'",
            )
