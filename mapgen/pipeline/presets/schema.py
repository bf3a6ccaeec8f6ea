"""The JSON Schema of presets, with which editors complete and check them."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from mapgen.documents.schemas import Schema
from mapgen.model.stage import PHASES, Options, Stage
from mapgen.pipeline.presets.layers import DEFAULT_STAGES
from mapgen.pipeline.presets.percentages import PERCENTAGE
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.settings import Settings
from mapgen.stages import OPTIONAL

_TEXT, _NULL = {"type": "string"}, {"type": "null"}


def preset_schema(registry: Registry) -> Schema:
    """Made from the option models of the registry's stages."""
    stages = [entry.stage for entry in registry.survey()[0]]
    models: dict[type[Options], None] = dict.fromkeys([Settings, *(s.options for s in stages)])
    found, shared = models_json_schema([(model, "validation") for model in models])
    options = {model: reference for (model, _), reference in found.items()}
    definitions = shared["$defs"]
    properties = definitions.pop(options[Settings]["$ref"].rpartition("/")[2])["properties"]
    properties["extends"] = {
        "description": "A preset to start from: a shipped one's name, or a path.",
        "type": ["string", "null"],
    }
    properties["plugins"] = {
        "description": "Python files to run for their stages, or the names of shipped plugins.",
        **_one_or_many(_TEXT),
    }
    properties["mods"] = {
        "description": "Dominions mods (.dm files), whose nations can then be named.",
        **_one_or_many(_TEXT),
    }
    properties["provinces"] = {
        "description": "Provinces for each player: short for that option of the layout.",
        "type": "integer",
    }
    properties["options"] = _options_by_stage(stages, options)
    _allow_plain_words(properties, definitions)
    only_known = {}
    for phase in PHASES:
        own = [stage for stage in stages if stage.phase == phase]
        usual = ", ".join(DEFAULT_STAGES[phase]) or "none"
        properties[phase] = {
            "description": f"Stages to run. By default, for a game: {usual}.",
            **_one_or_many(_use(own, options)),
        }
        names = {"enum": [stage.name for stage in own]}
        only_known[phase] = _one_or_many(
            {"anyOf": [names, {"type": "object", "propertyNames": names}]}
        )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "mapgen preset",
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
        # A preset's own plugins, or its parent's, may bring stages that are unknown here.
        "if": {"anyOf": [{"required": ["plugins"]}, {"required": ["extends"]}]},
        "else": {"properties": only_known},
        "$defs": definitions,
    }


def schema_text(registry: Registry) -> str:
    return json.dumps(preset_schema(registry), indent=2) + "\n"


def _options_by_stage(stages: list[Stage[Any]], options: dict[Any, Schema]) -> Schema:
    by_name = _by_name(stages, options)
    for name in OPTIONAL:
        by_name[name]["anyOf"].append({"type": "boolean"})
    return {
        "description": "Options by the name of their stage, leaving the phases' lists alone.",
        **_one_or_many({"type": "object", "properties": by_name}),
    }


def _allow_plain_words(properties: Schema, definitions: Schema) -> None:
    """The models describe the usual spellings. An editor offers those, and accepts the others."""

    def widen(holder: Schema, key: str, *others: Schema) -> None:
        about = {word: holder[key][word] for word in ("description",) if word in holder[key]}
        holder[key] = about | {"anyOf": [holder[key], *others]}

    widen(properties, "game", {"enum": [5, 6]}, {"type": "string", "pattern": "[56]$|^[Nn][Oo]"})
    widen(properties, "wrap", {"type": ["string", "boolean"]})
    widen(properties, "era", {"type": ["string", "integer"]})
    named = {"type": "object", "not": {"propertyNames": {"pattern": "^[a-z_]+$"}}}
    entry = {
        "anyOf": [
            {"$ref": "#/$defs/PlayerSettings"},
            named,
            {"type": ["string", "integer", "null"]},
        ]
    }
    widen(properties, "players", _TEXT, named, {"type": "array", "items": entry})
    for name in ("Entry", "Pick", "Army"):  # in a scenario, one thing stands for a list of one
        for key, option in list(definitions[name]["properties"].items()):
            lists = (each for each in option.get("anyOf", [option]) if "items" in each)
            widen(definitions[name]["properties"], key, *(each["items"] for each in lists))
    percentage = {"type": "string", "pattern": f"^{PERCENTAGE}$"}
    for definition in definitions.values():
        for key, option in list(definition.get("properties", {}).items()):
            if any(each.get("type") == "number" for each in option.get("anyOf", [option])):
                widen(definition["properties"], key, percentage)


def _one_or_many(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}, _NULL]}


def _by_name(stages: list[Stage[Any]], options: dict[Any, Schema]) -> dict[str, Schema]:
    return {
        stage.name: {"description": stage.summary, "anyOf": [options[stage.options], _NULL]}
        for stage in stages
    }


def _use(stages: list[Stage[Any]], options: dict[Any, Schema]) -> Schema:
    """A stage's name, or a mapping from names to options."""
    by_name = _by_name(stages, options)
    return {"anyOf": [{"enum": list(by_name)}, _TEXT, {"type": "object", "properties": by_name}]}
