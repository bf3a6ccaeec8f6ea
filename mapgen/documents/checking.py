"""Checking data against a pydantic model, and wording what is wrong with it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from mapgen.documents import schemas
from mapgen.documents.nodes import KeyPath, has_key, mistake
from mapgen.errors import InputError, did_you_mean

Model = TypeVar("Model", bound=BaseModel)
Locate = Callable[[KeyPath], str]

_MOST_MISTAKES = 10


def checked(model: type[Model], data: Any, locate: Locate, prefix: KeyPath = ()) -> Model:
    """Validate `data`, or raise an InputError with a line for each mistake.

    `locate` gives the place of a path within the data; `prefix` is the data's own path.
    """
    try:
        return model.model_validate(data)
    except ValidationError as error:
        root = _schema_of(model)
        problems = {}
        for detail in error.errors()[: _MOST_MISTAKES * 3]:
            path = _real_path(data, detail["loc"])
            if detail["type"] == "missing" and isinstance(detail["loc"][-1], str):
                path.append(detail["loc"][-1])
            problems[tuple(path)] = detail
        # Of a union's complaints, the deepest comes from the branch that was meant.
        deepest = [p for p in problems if not any(q[: len(p)] == p != q for q in problems)]
        mistakes = [
            mistake(locate(path), [*prefix, *path], _explain(problems[path], path, root))
            for path in deepest[:_MOST_MISTAKES]
        ]
        raise InputError.of(each.problems[0] for each in mistakes) from None


@lru_cache(maxsize=64)
def _schema_of(model: type[BaseModel]) -> schemas.Schema:
    return model.model_json_schema()


def unknown(what: str, word: object, allowed: list[str]) -> str:
    """The message for a key, stage or name that does not exist."""
    hint = did_you_mean(word, allowed)
    if not hint and what == "key" and str(word).isdigit():
        hint = " Write decimals with a point, not a comma."
    return f"unknown {what} {shown(word)}. Allowed: {', '.join(allowed) or 'none'}.{hint}"


def shown(value: object) -> str:
    text = "nothing" if value is None else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _real_path(data: Any, location: KeyPath) -> list[str | int]:
    """Pydantic's location, without the names that it gives to the branches of a union."""
    path = []
    for key in location:
        if has_key(data, key):
            path.append(key)
            data = data[key]
    return path


def _may_be_percentage(value: Any, most: float, allowed: str) -> bool:
    is_number = isinstance(value, int | float)
    return is_number and "whole" not in allowed and most <= 2 < value <= 100 * most


def _explain(detail: Any, path: KeyPath, root: schemas.Schema) -> str:
    kind, value, schema = detail["type"], detail["input"], schemas.at(root, path)
    if kind == "extra_forbidden":
        return unknown("key", path[-1], schemas.keys(schemas.at(root, path[:-1]), root))
    if kind in ("value_error", "assertion_error"):
        return str(detail["ctx"]["error"])
    if detail["loc"][-1:] == ("[key]",) or kind in ("too_short", "too_long"):
        return str(detail["msg"])
    allowed = schemas.describe(schema, root)
    if kind == "missing" or value is None or value == "":
        return f"missing. Give {allowed}."
    hint = did_you_mean(value, schemas.words(schema, root))
    if isinstance(value, str) and re.fullmatch(r"-?\d+,\d+ ?%?", value):
        hint = " Write decimals with a point, not a comma."
    elif isinstance(value, str) and re.fullmatch(r"[\d.]+ ?%", value):
        hint = " This takes no percentage; a share is a fraction here, 0.05 for 5%."
    elif kind == "less_than_equal" and _may_be_percentage(value, detail["ctx"]["le"], allowed):
        hint = f" For {value:g} in a hundred, write {value:g}%."
    return f"{shown(value)} is not allowed. Give {allowed}.{hint}"
