"""JSON Schemas for editors, from the records that the codec reads.

An editor types its YAML (`No` is false, `12` is a number) where we read text, so each kind of
value is widened to what the codec takes. They are draft 7, which every YAML editor knows.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from campaign_widgets.games.registry import ENGINES, declared_types, engine_named
from campaign_widgets.model.characters import CharactersFile
from campaign_widgets.model.rule_set import Entry, RuleSet
from campaign_widgets.reading.codec import TAGS, parts
from campaign_widgets.reading.scalars import YES_NO
from campaign_widgets.reading.words import SILENT_IN_IDS, slug

RULES_SCHEMA = "schemas/rules.json"
SCENARIO_SCHEMA = "schemas/scenario.json"

Schema = dict[str, Any]

_WHOLE = r"^[“‘]?\s*[-+−–—]?\s*[0-9][0-9,]*\s*[”’]?$"


def schema_files() -> dict[str, str]:
    schemas = {RULES_SCHEMA: rules_schema(), SCENARIO_SCHEMA: scenario_schema()}
    return {name: json.dumps(s, indent=1, ensure_ascii=False) + "\n" for name, s in schemas.items()}


def rules_schema() -> Schema:
    """The file's `engine` says which entries it may have, and an entry's tag which fields."""
    typed = {name: engine_named(name).entry_types for name in ENGINES}
    refs, definitions = _define(
        RuleSet, CharactersFile, Entry, *declared_types(), *(t for e in typed.values() for t in e)
    )

    def entries(types: Iterable[type]) -> Schema:
        entry = _by_tag((*types, *declared_types()), refs, definitions)
        sections = {"items": {"properties": {"entries": {"items": entry}}}}
        return {"properties": {"sections": sections}}

    definitions["Section"]["properties"]["entries"]["items"] = {"type": "object"}
    definitions["RuleSet"]["properties"]["engine"] |= {
        "anyOf": [*_choice(list(ENGINES))["anyOf"], {"type": "null"}]
    }
    by_engine = [(_has("engine", name), entries(types)) for name, types in typed.items()]
    body = {"allOf": [refs[RuleSet], _first_of(by_engine, entries(()))]}
    body = _first_of([({"required": ["characters"]}, refs[CharactersFile])], body)
    return _document("Campaign Companion rule set", body, definitions)


def scenario_schema() -> Schema:
    """A GM's own rule set may have any id, so its scenarios may fit either engine."""
    types = {name: engine_named(name).scenario_type for name in ENGINES}
    refs, definitions = _define(*types.values())
    by_rules = [(_has("rules", name), refs[shape]) for name, shape in types.items()]
    body = _first_of(by_rules, {"anyOf": list(refs.values())})
    return _document("Campaign Companion scenario", body, definitions)


def _document(title: str, body: Schema, definitions: Schema) -> Schema:
    draft = "http://json-schema.org/draft-07/schema#"
    return {"$schema": draft, "title": title, **body, "definitions": definitions}


def _define(*types: type) -> tuple[dict[type, Schema], Schema]:
    refs, top = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in types],
        ref_template="#/definitions/{model}",
        schema_generator=_AsTyped,
    )
    return {shape: refs[shape, "validation"] for shape in types}, top["$defs"]


def _by_tag(types: tuple[type, ...], refs: dict[type, Schema], definitions: Schema) -> Schema:
    tagged = [(part, shape) for shape in types for part in parts(shape) if part.tag]
    choices = {
        name: {"description": "Gives the entry its typed fields.", **_choice(values)}
        for name in TAGS
        if (values := [part.tag for part, _ in tagged if part.name == name])
    }
    plain = {**definitions["Entry"], "properties": definitions["Entry"]["properties"] | choices}
    cases = [{"if": _has(part.name, part.tag), "then": refs[shape]} for part, shape in tagged]
    any_tag = {"anyOf": [{"required": [name]} for name in choices]}
    return {"allOf": cases, "if": any_tag, "then": {"properties": choices}, "else": plain}


def _first_of(cases: list[tuple[Schema, Schema]], otherwise: Schema) -> Schema:
    for condition, then in reversed(cases):
        otherwise = {"if": condition, "then": then, "else": otherwise}
    return otherwise


def _has(key: str, value: str) -> Schema:
    return {"required": [key], "properties": {key: _spelt([value])}}


def _spelt(values: Iterable[str]) -> Schema:
    """Ids as people type them. A schema's patterns have no flag for ignoring case."""
    ids = "|".join(
        re.sub("[a-z]", lambda c: f"[{c[0]}{c[0].upper()}]", slug(value)).replace("-", "[-_ /]+")
        for value in values
    )
    pattern = "^\\W*(" + ids.replace("]+", f"]+[{SILENT_IN_IDS}]?") + ")\\W*$"
    return {"type": "string", "pattern": pattern}


def _choice(values: list[Any]) -> Schema:
    """The `enum` is for completion, and the pattern for other spellings."""
    words = [str(value) for value in values]
    listed = [int(word) if word.isdecimal() else word for word in words]
    spelt = _spelt(words) | {"patternErrorMessage": f"Choose from {', '.join(words)}."}
    return {"anyOf": [{"enum": listed}, spelt]}


class _AsTyped(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> Schema:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def int_schema(self, schema: Any) -> Schema:
        text = {"pattern": _WHOLE, "patternErrorMessage": "Enter a whole number."}
        return super().int_schema(schema) | text | {"type": ["integer", "string"]}

    def bool_schema(self, schema: Any) -> Schema:
        words = _spelt(tuple(YES_NO))
        return words | {
            "type": ["boolean", "string"],
            "patternErrorMessage": "Enter true or false.",
        }

    def literal_schema(self, schema: Any) -> Schema:
        return _choice(schema["expected"])

    def tuple_schema(self, schema: Any) -> Schema:
        found = super().tuple_schema(schema)
        # A list of words may be a single one, without brackets.
        if "string" in found.get("items", {}).get("type", ()):
            found["type"] = ["array", "string", "number"]
        return found

    def default_schema(self, schema: Any) -> Schema:
        """An optional key may be left blank. Editors would paste its default in, so it has none."""
        found = self.generate_inner(schema["schema"])
        if "type" in found:
            types = found["type"] if isinstance(found["type"], list) else [found["type"]]
            return found | {"type": [*types, "null"]}
        return {"anyOf": [*found.get("anyOf", [found]), {"type": "null"}]}

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def dataclass_schema(self, schema: Any) -> Schema:
        found = super().dataclass_schema(schema)
        if "character" in found["properties"] and "required" in found:
            # A character supplies what would otherwise have to be typed.
            found |= {"if": {"required": ["character"]}, "else": {"required": found["required"]}}
            del found["required"]
        # `fast-track` and `fast track` are the key `fast_track`.
        spaced = {
            f"^{name.replace('_', '[- ]')}$": True
            for name in found["properties"]
            if "_" in name and name not in found.get("required", ())
        }
        return found | {"patternProperties": spaced, "additionalProperties": False}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False
