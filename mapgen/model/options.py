"""The base of all typed options."""

import ast
import inspect
import textwrap
from functools import lru_cache
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler


class Options(BaseModel):
    """Base of a stage's options: typed fields, each described by the docstring below it."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: GetJsonSchemaHandler) -> Any:
        # `use_attribute_docstrings` would read the source of every class at every start.
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for name, field in cls.model_fields.items():
            if (key := field.alias or name) in properties and (text := cls._help_for(name)):
                properties[key]["description"] = field.description or text
        return schema

    @classmethod
    def _help_for(cls, name: str) -> str | None:
        declaring = next(
            (base for base in cls.__mro__ if name in inspect.get_annotations(base)), cls
        )
        return _docstrings_of_fields(declaring).get(name)


@lru_cache(maxsize=256)
def _docstrings_of_fields(options: type) -> dict[str, str]:
    try:
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(options))).body
    except (OSError, TypeError, SyntaxError):  # it was typed at a prompt, or made by a function
        return {}
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = inspect.cleandoc(text)
    return found


def as_text(value: Any) -> Any:
    """YAML reads a name such as 1066 as a number."""
    return str(value) if type(value) is int else value
