"""The base of all typed options."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Options(BaseModel):
    """Base of a stage's options: typed fields, each described by the docstring below it."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


def as_text(value: Any) -> Any:
    """YAML reads a name such as 1066 as a number."""
    return str(value) if type(value) is int else value
