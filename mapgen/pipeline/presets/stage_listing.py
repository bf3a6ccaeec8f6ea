"""A stage and its options as plain data, for `mapgen stages`."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from mapgen.documents import schemas
from mapgen.model.stage import Options
from mapgen.pipeline.presets.registry import FoundStage

_DEEPEST = 3  # an options model may hold itself


def described(entry: FoundStage) -> dict[str, Any]:
    stage = entry.stage
    return {
        "name": stage.name,
        "phase": stage.phase,
        "summary": stage.summary,
        "source": entry.source,
        "requires": list(stage.requires),
        "provides": list(stage.provides),
        "options": options_of(stage.options),
    }


def options_of(model: type[Options]) -> list[dict[str, Any]]:
    root = model.model_json_schema()
    return list(_options(root, root, _defaults(model), ()))


def _defaults(model: type[Options]) -> dict[str, Any]:
    """A schema lacks those that come from a factory."""
    unset = model.model_construct()
    return {
        field.alias or name: to_jsonable_python(getattr(unset, name), fallback=str)
        for name, field in model.model_fields.items()
        if not field.is_required()
    }


def _options(
    schema: schemas.Schema, root: schemas.Schema, defaults: Any, path: tuple[str, ...]
) -> Iterator[dict[str, Any]]:
    """Each option, followed by those inside it, named with dots as for --set."""
    for branch in schemas.branches(schema, root):
        for key, child in branch.get("properties", {}).items():
            option = {
                "name": ".".join((*path, key)),
                "description": " ".join(child.get("description", "").split()),
                "allowed": schemas.describe(child, root),
                "required": key in branch.get("required", []),
            }
            if isinstance(defaults, dict) and key in defaults:
                option["default"] = defaults[key]
            elif "default" in child:
                option["default"] = child["default"]
            yield option
            if len(path) < _DEEPEST:
                yield from _options(child, root, option.get("default"), (*path, key))
