"""What a stage is."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args, get_type_hints

from numpy.random import Generator

from mapgen.model.options import Options as Options
from mapgen.model.world import World

Random = Generator
"""A stage's own random generator, made from the seed and the stage's name."""

Phase = Literal["layout", "populate", "tessellate", "style", "places", "export", "validate"]
PHASES: tuple[Phase, ...] = get_args(Phase)


StageOptions = TypeVar("StageOptions", bound=Options)


@dataclass(frozen=True)
class Stage(Generic[StageOptions]):
    name: str
    phase: Phase
    function: Callable[[World, StageOptions, Random], World]
    options: type[StageOptions]
    requires: tuple[str, ...]
    provides: tuple[str, ...]
    check: Callable[[World, StageOptions], None] | None

    def __call__(self, world: World, options: StageOptions, rng: Random) -> World:
        return self.function(world, options, rng)

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())


def stage(
    phase: Phase,
    *,
    name: str | None = None,
    requires: Iterable[str] = (),
    provides: Iterable[str] = (),
    check: Callable[[World, Any], None] | None = None,
) -> Callable[[Callable[[World, StageOptions, Random], World]], Stage[StageOptions]]:
    """Make a function `(world, options, rng) -> World` a stage.

    Args:
        phase: Where in the pipeline it runs.
        name: What presets call it; the function's name by default.
        requires: What earlier stages must provide, such as "graph", "terrain" or "borders".
            A stage that can do nothing on a map without starts also requires "players".
        provides: What later stages may rely on.
        check: Called before any stage runs, with the options and a world that has no planes
            yet. It raises `OptionError` to refuse a request that cannot be met.

    The annotation of the function's second parameter is its options model.
    """
    if phase not in PHASES:
        raise ValueError(f"a stage's phase is one of {', '.join(PHASES)}, not {phase!r}")

    def decorate(
        function: Callable[[World, StageOptions, Random], World],
    ) -> Stage[StageOptions]:
        stage_name = name or function.__name__
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", stage_name):
            raise ValueError(f"a stage's name is in lower case, without spaces: {stage_name!r}")
        model = _options_model(function)
        return Stage(stage_name, phase, function, model, _names(requires), _names(provides), check)

    return decorate


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _options_model(function: Callable[..., Any]) -> Any:
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) != 3:
        raise TypeError(f"stage {function.__name__} must take (world, options, rng)")
    model = parameters[1].annotation
    if isinstance(model, str):
        # Resolved alone, since the other annotations may name types imported only for checkers.
        holder = type("Holder", (), {"__annotations__": {"options": model}})
        model = get_type_hints(holder, function.__globals__)["options"]
    if model is inspect.Parameter.empty:
        return Options
    if not (isinstance(model, type) and issubclass(model, Options)):
        raise TypeError(f"the options of stage {function.__name__} must subclass mapgen.Options")
    return model
