"""The rules as a preset states them, with a limit for each figure of the table."""

from typing import Any

from pydantic import Field, create_model, field_validator

from mapgen.documents.checking import unknown
from mapgen.fairness.entrances import ENTRANCE_FIGURES
from mapgen.fairness.figures import EXPOSURE, FIGURES
from mapgen.model.rules import Limits, Rules

_SETTABLE: dict[str, Any] = {
    figure.name: option
    for figure in (*FIGURES, *ENTRANCE_FIGURES, EXPOSURE)
    if figure.limit and (option := figure.limit.option())
}
TableLimits = create_model("TableLimits", __base__=Limits, **_SETTABLE)


class FairnessOptions(Rules):
    limits: TableLimits = Field(default_factory=TableLimits)
    """How far starts may differ. Unset limits are wider in a lobby with sea or cave starts."""

    @field_validator("ignore")
    @classmethod
    def _only_play_figures(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        allowed = [figure.name for figure in FIGURES if figure.play]
        for name in names:
            if name not in allowed:
                raise ValueError(unknown("play figure", name, allowed))
        return names
