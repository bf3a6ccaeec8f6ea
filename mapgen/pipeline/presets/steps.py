"""A preset's stages, each with its checked options."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mapgen.documents.checking import checked
from mapgen.documents.nodes import Node, located, mistake
from mapgen.errors import InputError, OptionError, Remedy, StageError
from mapgen.model.stage import Options, Phase, Stage
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import DEFAULT_STAGES, Draft
from mapgen.pipeline.presets.percentages import without_percentages
from mapgen.pipeline.presets.registry import Registry, describe_error
from mapgen.pipeline.presets.stage_lists import Use


@dataclass(frozen=True)
class Step:
    stage: Stage[Any]
    options: Options
    written: Node
    """The options as the preset has them, to point at in errors."""
    path: tuple[str, ...] = ()
    """Where the preset has them, if not under the stage's phase and name."""

    def refusal(self, error: OptionError) -> InputError:
        keys = [int(key) if key.isdecimal() else key for key in error.key.split(".") if key]
        path = self.path or (self.stage.phase, self.stage.name)
        return mistake(self.written.locate(keys), [*path, *keys], error.message, error.remedy)

    def failure(self, error: BaseException) -> StageError:
        cause = describe_error(error, self.stage.function.__code__.co_filename)
        return StageError(
            f"stage '{self.stage.name}' raised {cause}", Remedy("See the traceback", "--debug")
        )


def checked_steps(draft: Draft, phases: Iterable[Phase], registry: Registry) -> list[Step]:
    steps: list[Step] = []
    errors = []
    for phase in phases:
        for use in draft.phases[phase]:
            try:
                if steps and use.name not in registry.names:
                    _refuse_outdented_option(phase, use, steps[-1].stage)
                steps.append(_step(phase, use, registry))
            except InputError as error:
                errors.append(error)
    if errors:
        raise InputError.of(each for error in errors[:10] for each in error.problems) from errors[0]
    return steps


def _refuse_outdented_option(phase: Phase, use: Use, before: Stage[Any]) -> None:
    if before.phase == phase and use.name in before.options.model_fields:
        message = f"'{use.name}' is an option of '{before.name}': indent it further than that stage"
        raise mistake(use.options.place, [phase], message)


def _step(phase: Phase, use: Use, registry: Registry) -> Step:
    try:
        stage = registry.find(use.name, phase).stage
    except InputError as error:
        raise located(use.options.place, [phase], error) from error
    if stage.phase != phase:
        raise mistake(use.options.place, [phase], f"'{use.name}' belongs under '{stage.phase}:'")
    path = [phase, use.name]
    data = without_percentages(use.options, stage.options, path)
    return Step(stage, checked(stage.options, data, use.options.locate, path), use.options)


def check_needs(steps: list[Step], place: str, has_players: bool) -> None:
    provided = {"players"} if has_players else set()
    for step in steps:
        stage = step.stage
        if "players" in stage.requires and "players" not in provided:
            message = (
                "this stage works from the players' starts, so without players it would do "
                "nothing. Give the map players, or leave the stage out"
            )
            raise mistake(step.written.place, [stage.phase, stage.name], message)
        for need in stage.requires:
            if need not in provided:
                later = [other.stage.name for other in steps if need in other.stage.provides]
                hint = f" Put it after '{later[0]}'." if later else ""
                remedy = None
                if not later and stage.name in DEFAULT_STAGES[stage.phase]:
                    action = "To keep the other stages, set its options"
                    remedy = Remedy(action, f"'options:' in place of '{stage.phase}:'")
                message = f"this stage needs '{need}', which no earlier stage provides.{hint}"
                raise mistake(step.written.place, [stage.phase, stage.name], message, remedy)
        provided.update(stage.provides)
    for need, phase in (("graph", "layout"), ("borders", "tessellate")):
        if need not in provided:
            raise mistake(place, [phase], f"no stage provides '{need}', which every map needs")


def run_checks(world: World, steps: list[Step]) -> None:
    for step in steps:
        try:
            if step.stage.check:
                step.stage.check(world, step.options)
        except OptionError as error:
            raise step.refusal(error) from error
        except (Exception, SystemExit) as error:
            raise step.failure(error) from error


def resolved_phases(steps: list[Step], phases: Iterable[Phase]) -> dict[str, Any]:
    return {
        phase: [
            {step.stage.name: step.options.model_dump(mode="json", by_alias=True)}
            for step in steps
            if step.stage.phase == phase
        ]
        for phase in phases
    }
