"""Saying in words what a JSON Schema allows."""

from typing import Any

from mapgen.documents.nodes import KeyPath

Schema = dict[str, Any]

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "object": "a mapping",
    "null": "null",
}


def branches(schema: Schema, root: Schema) -> list[Schema]:
    """The alternatives of a schema, with references followed."""
    if "$ref" in schema:
        return branches(root["$defs"][schema["$ref"].rsplit("/", 1)[1]], root)
    if "anyOf" in schema:
        return [leaf for branch in schema["anyOf"] for leaf in branches(branch, root)]
    return [schema]


def at(root: Schema, path: KeyPath) -> Schema:
    """The schema of the value at `path`; empty where it allows anything."""
    schema = root
    for key in path:
        children = [_child(branch, key) for branch in branches(schema, root)]
        schema = next((child for child in children if child), {})
    return schema


def _child(schema: Schema, key: str | int) -> Schema | None:
    if isinstance(key, int):
        fixed = schema.get("prefixItems", [])
        child = fixed[key] if key < len(fixed) else schema.get("items")
    else:
        child = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
    return child if isinstance(child, dict) else None


def keys(schema: Schema, root: Schema) -> list[str]:
    return [key for branch in branches(schema, root) for key in branch.get("properties", {})]


def words(schema: Schema, root: Schema) -> list[str]:
    """The fixed values that a schema allows."""
    return [
        str(value)
        for branch in branches(schema, root)
        for value in branch.get("enum", [branch["const"]] if "const" in branch else [])
    ]


def describe(schema: Schema, root: Schema) -> str:
    leaves = [branch for branch in branches(schema, root) if branch.get("type") != "null"]
    return ", or ".join(dict.fromkeys(_describe_leaf(leaf, root) for leaf in leaves))


def _describe_leaf(schema: Schema, root: Schema) -> str:
    if fixed := words(schema, root):
        return fixed[0] if len(fixed) == 1 else f"one of {', '.join(fixed)}"
    if schema.get("type") == "array":
        items = schema.get("items") or (schema.get("prefixItems") or [{}])[0]
        count = f" of {schema['maxItems']}" if "prefixItems" in schema else ""
        if not items or len(branches(items, root)) > 1:  # too many keys for one sentence
            return "a list"
        return f"a list{count} (each {describe(items, root)})"
    if "properties" in schema:
        return f"a mapping with {', '.join(schema['properties']) or 'no keys'}"
    return _TYPES.get(schema.get("type", ""), "any value") + _bounds(schema)


def _bounds(schema: Schema) -> str:
    if "minimum" in schema and "maximum" in schema:
        return f" from {schema['minimum']} to {schema['maximum']}"
    phrases = {
        "minimum": "at least {}",
        "exclusiveMinimum": "above {}",
        "maximum": "at most {}",
        "exclusiveMaximum": "below {}",
        "minLength": "at least {} long",
        "maxLength": "at most {} characters",
        "pattern": "matching {}",
    }
    found = [phrase.format(schema[key]) for key, phrase in phrases.items() if key in schema]
    return f", {' and '.join(found)}" if found else ""
