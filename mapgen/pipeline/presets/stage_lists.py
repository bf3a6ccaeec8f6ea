"""The stages that a preset lists for each phase, and the options that it gives them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mapgen.documents.checking import shown, unknown
from mapgen.documents.nodes import Node, merged, mistake
from mapgen.stages import OPTIONAL

MAX_STAGES = 100  # of one phase
_LAYOUTS = ("chunks", "free")


class Use(NamedTuple):
    """A stage as a preset names it."""

    name: str
    options: Node


@dataclass(kw_only=True)
class StageLists:
    phases: dict[str, list[Use]] = field(default_factory=dict)
    switched_on: set[str] = field(default_factory=set)
    """The optional stages that `options` added. They stay when their phase is listed anew."""
    listed_for_options: dict[str, list[str]] = field(default_factory=dict)
    """For each phase that was listed: its stages, if the list gave options to them all."""

    def set_options(self, node: Node) -> None:
        for item in node.entries():
            if not isinstance(item.value, dict):
                advice = "give stages' names with their options, as in {terrain: {sea_size: 4}}"
                raise mistake(item.place, ["options"], advice)
            for name, options in item.value.items():
                self._set_stage_options(name, options)

    def _set_stage_options(self, name: str, options: Node) -> None:
        if name in OPTIONAL:
            self._switch(name, options.value is not False, options.place)
            if isinstance(options.value, bool):
                return
        if not (phase := self.phase_of(name)):
            listed = [use.name for uses in self.phases.values() for use in uses]
            names = list(dict.fromkeys([*listed, *OPTIONAL]))
            message = unknown("stage of this preset", name, names)
            if name in _LAYOUTS:
                layout = ", ".join(use.name for use in self.phases["layout"])
                message = f"this preset's layout is {layout}. For '{name}', also set layout: {name}"
            raise mistake(options.place, ["options"], message)
        if options.value is not None:
            self.change_options(phase, name, options)

    def _switch(self, name: str, on: bool, place: str) -> None:
        phase = OPTIONAL[name]
        if not on:
            self.switched_on.discard(name)
            self.phases[phase] = [use for use in self.phases[phase] if use.name != name]
        elif not self.phase_of(name):
            self.switched_on.add(name)
            self.phases[phase].append(Use(name, Node({}, place)))

    def phase_of(self, stage: str) -> str | None:
        return next((phase for phase, uses in self.phases.items() if stage in dict(uses)), None)

    def change_options(self, phase: str, stage: str, change: Node) -> None:
        self.phases[phase] = [
            Use(name, merged(options, change) if name == stage else options)
            for name, options in self.phases[phase]
        ]

    def choose_stages(self, phase: str, node: Node) -> None:
        """The list is replaced, but a stage that stays keeps the options that it had."""
        if node.value is None:
            return
        earlier, uses = dict(self.phases[phase]), list(_uses(phase, node))
        names = [use.name for use in uses]
        self.listed_for_options[phase] = names if all(use.options.value for use in uses) else []
        kept = [name for name in earlier if name in self.switched_on and name not in names]
        self.phases[phase] = [
            *(Use(name, merged(earlier.get(name), options)) for name, options in uses),
            *(Use(name, earlier[name]) for name in kept),
        ]
        if len(self.phases[phase]) > MAX_STAGES:
            raise mistake(node.place, [phase], f"more than {MAX_STAGES} stages")


def _uses(phase: str, node: Node) -> Iterable[Use]:
    for item in node.entries():
        if isinstance(item.value, str):
            yield Use(item.value, Node({}, item.place))
        elif isinstance(item.value, dict):
            for name, options in item.value.items():
                yield Use(name, Node({}, options.place) if options.value is None else options)
        else:
            allowed = "Give a stage's name, {name: options}, or a list of those."
            raise mistake(item.place, [phase], f"{shown(item.plain())} is not allowed. {allowed}")
