"""What is known of a map in the store without reading its worlds."""

import hashlib
from collections.abc import Sequence
from typing import Annotated, Self
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field, model_validator

from mapgen.editing.changes import Change
from mapgen.model.world import World
from mapgen.pipeline.worldfile.writer import world_json
from mapgen.report.survey import Survey, survey_world
from mapgen.studio import own_pictures

ID = "[0-9a-f]{16}"
RESEATED = "Changed the lobby"
"""How the summary of such a step begins."""

_surveys: WeakKeyDictionary[World, Survey] = WeakKeyDictionary()


def cached_survey(world: World) -> Survey:
    """A world in the store never changes, so it is measured once."""
    if world not in _surveys:
        _surveys[world] = survey_world(world)
    return _surveys[world]


class HistoryStep(BaseModel):
    revision: Annotated[str, Field(pattern=f"^{ID}$")]
    """A digest of the world file, which is named by it."""
    summary: str
    name: str
    is_fair: bool
    players: int
    """Seating a lobby changes their number."""
    changes: Sequence[Change] = ()
    """What the studio changed of its own accord, where the summary cannot list it all."""
    pictures: Annotated[str, Field(pattern=f"^{ID}$")] | None = None
    """The folder with an imported map's own pictures."""


class SavedMap(BaseModel):
    id: str
    created: float
    seed: int
    preset: str | None
    """The shipped preset that it was rolled from, which may have brought plugins."""
    disposable: bool = False
    """A roll that nobody has named, chosen, opened, edited or exported. Only such a map is deleted
    to make room. Earlier releases did not note all of that, so none of their maps is one."""
    steps: list[HistoryStep]
    position: int = 0

    @model_validator(mode="after")
    def _position_is_a_step(self) -> Self:
        if self.position not in range(len(self.steps)):
            raise ValueError("no such step")
        return self

    @property
    def step(self) -> HistoryStep:
        return self.steps[self.position]


def step_for(world: World, summary: str) -> tuple[HistoryStep, bytes]:
    content = world_json(world)
    step = HistoryStep(
        revision=hashlib.sha256(content).hexdigest()[:16],
        summary=summary.encode(errors="replace").decode(),
        name=world.name,
        players=len(world.players),
        is_fair=not cached_survey(world).misses,
        pictures=own_pictures.digest_of(world),
    )
    return step, content
