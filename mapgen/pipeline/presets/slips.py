"""Presets that are valid, and probably say something other than their author meant."""

from collections.abc import Iterator

from mapgen.documents.nodes import Node
from mapgen.fairness.figures import FIGURES
from mapgen.fairness.limits import Spread
from mapgen.model.rules import Rules
from mapgen.model.stage import Phase
from mapgen.pipeline.presets.layers import Draft
from mapgen.pipeline.presets.steps import Step
from mapgen.stages.populate.terrain import TerrainOptions

_NEAR = 0.05  # of the map


def dropped_stages(draft: Draft, steps: list[Step], phase: Phase) -> Iterator[str]:
    """A list that was written only to set options also removes the stages that it leaves out."""
    listed = [step for step in steps if step.stage.phase == phase]
    defaults, names = draft.defaults[phase], draft.listed_for_options.get(phase, [])
    missing = [name for name in defaults if all(step.stage.name != name for step in listed)]
    # A preset that mapgen saved has every option of every stage, and means what it lists.
    is_saved = all(_has_every_option(step) for step in listed if step.stage.name in names)
    if names and missing and set(names) <= set(defaults) and not is_saved:
        consequence = ", so nothing makes the map fair" if "balance" in missing else ""
        yield (
            f"'{phase}:' lists only {', '.join(names)}, which leaves out {', '.join(missing)}"
            f"{consequence}. To keep them, write 'options:' in place of '{phase}:', as in "
            f"'options: {{{names[0]}: {{...}}}}', or list them all: "
            f"'{phase}: [{', '.join(defaults)}]'"
        )


def _has_every_option(step: Step) -> bool:
    return step.options.model_fields_set == set(type(step.options).model_fields)


def oversized_shares(steps: list[Step]) -> Iterator[str]:
    """`forest: 30` is weighed against defaults that add up to 1."""
    for step in steps:
        if not isinstance(step.options, TerrainOptions):
            continue
        shares = step.options.shares
        total = sum(share for _, share in shares)
        has_defaults = any(share and key not in shares.model_fields_set for key, share in shares)
        for terrain, share in shares:
            if has_defaults and share > 1 and abs(share / total - share / 100) > _NEAR:
                yield (
                    f"'{terrain}: {share:g}' makes {share / total:.0%} of the map {terrain}, since "
                    f"a plain number is weighed against the other shares. For {share:g}% of the "
                    f"map, write '{terrain}: {share:g}%'"
                )


def loose_limits(rules: Rules, written: Node) -> Iterator[str]:
    """`territory: 2` is a spread of 200%."""
    for figure in FIGURES:
        limit = rules.limits.of(figure.name) or 0
        is_large_spread = isinstance(figure.limit, Spread) and limit >= 1
        if is_large_spread and "%" not in str(written.plain()["limits"][figure.name]):
            yield (
                f"the limit '{figure.name}: {limit:g}' allows a spread of {limit:.0%}, which is "
                f"hardly a limit. For {limit:g}%, write '{figure.name}: {limit:g}%'"
            )
