"""A preset's rules of fairness: its `fairness:` key, on top of any that a plugin's stage states."""

from collections.abc import Iterator
from typing import Any

from mapgen.documents.checking import checked, unknown
from mapgen.documents.nodes import Node, mistake
from mapgen.fairness.options import FairnessOptions, TableLimits
from mapgen.model.figure import PluginFigure
from mapgen.model.rules import Rules
from mapgen.pipeline.presets.registry import Registry

Statement = tuple[Rules, Node, list[str]]
"""Some rules, as the preset has them, and their path there."""


def merged_rules(statements: list[Statement], registry: Registry) -> tuple[Rules, list[str]]:
    """The rules, of which later statements win, and a notice for each that was overruled."""
    if not statements:
        return Rules(ring=None), []
    rules: dict[str, Any] = {}
    notices = []
    defaults = dict(_leaves(FairnessOptions().model_dump()))
    for stated, written, path in statements:
        _refuse_unknown_limits(stated, written, path, registry)
        values = stated.model_dump(include=set(Rules.model_fields), exclude_unset=True)
        for keys, value in _leaves(values):
            holder = rules.setdefault(keys[0], {}) if len(keys) > 1 else rules
            if holder.get(keys[-1], value) not in (value, defaults.get(keys)):
                notices.append(f"{'.'.join([*path, *keys])} overrules the same option of a stage")
            holder[keys[-1]] = value
    _, written, path = statements[-1]
    return checked(FairnessOptions, rules, written.locate, path), notices


def plugin_figures(rules: Rules, registry: Registry) -> list[PluginFigure]:
    return [
        figure
        for name, figure in registry.figures.items()
        if name not in registry.installed_figures or name in plugin_limits(rules)
    ]


def plugin_limits(rules: Rules) -> list[str]:
    """The figures that have a limit in the rules, and are not built in."""
    return [name for name, _ in rules.limits if name not in TableLimits.model_fields]


def _refuse_unknown_limits(
    stated: Rules, written: Node, path: list[str], registry: Registry
) -> None:
    for name in plugin_limits(stated):
        if name not in registry.figures:
            message = unknown("key", name, [*TableLimits.model_fields, *registry.figures])
            message = "\n".join([message, *registry.failures])
            raise mistake(written.locate(["limits", name]), [*path, "limits", name], message)


def _leaves(values: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from (((key, inner), each) for inner, each in value.items())
        else:
            yield (key,), value
