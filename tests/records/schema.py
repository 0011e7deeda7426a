"""The parts of ``schema.json`` that attrs classes describe: moves, events, options and reviews.

``python -m tests.records.schema`` brings the file up to date. Its other parts, and the
descriptions, are edited in the file itself.
"""

import json
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import TypeVar, get_args, get_origin

import attrs

import dnup
from dnup._core.checks import LARGEST
from dnup._core.review import Review
from dnup._records.document import ALWAYS_SAVED, LARGEST_NUMBER, VERSION, parts
from dnup._records.json import CODECS
from dnup._records.json.codec import ANY_NUMBER, PLAYERS

PATH = Path(dnup.__file__).parent / "_records" / "schema.json"

SEAT = (0, max(PLAYERS) - 1)
NAMED_RANGES = {SEAT: "seat", (0, 1): "zone", (1, LARGEST_NUMBER): "round"}
OPTION_RANGES = {"target_score": (1, 1_000_000), "first": SEAT}
SHARED_EVENTS = ("round_started", "game_ended")
WITH_LUZ_OPTIONS = ("position", "state", "view", "public_view", "score_sheet", "seat_start")


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def integer(low, high):
    return {"type": "integer", "minimum": low, "maximum": high}


def closed(properties, required):
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def shape(codec, kind, bounds):
    """Return the schema of a field of some type, whose numbers are within bounds."""
    game = codec.game
    if kind is int:
        return ref(NAMED_RANGES[bounds]) if bounds in NAMED_RANGES else integer(*bounds)
    if kind is bool:
        return {"type": "boolean"}
    if kind is float:
        return {"type": "number", "minimum": 0, "maximum": 1}
    if isinstance(kind, TypeVar):
        return ref(f"{game.name}_move")
    if isinstance(kind, UnionType):
        return {"anyOf": [shape(codec, get_args(kind)[0], bounds), {"type": "null"}]}
    if get_origin(kind) is tuple:
        if get_args(kind)[0] is game.card:
            return ref(f"{game.name}_cards")
        return {"type": "array", "items": shape(codec, get_args(kind)[0], bounds)}
    if kind is game.card or kind in codec.words or issubclass(kind, Enum):
        return ref(f"{game.name}_{codec.words.get(kind, kind.__name__.lower())}")
    return closed(options(codec, kind), [])


def options(codec, kind):
    return {
        name: shape(codec, annotation, OPTION_RANGES.get(name, ANY_NUMBER))
        for name, annotation, _, _ in parts(kind)
    }


def move(codec, kind):
    fields = {"type": {"const": codec.words[kind]}}
    for name, annotation, _, _ in parts(kind):
        fields[name] = shape(codec, annotation, codec.move_ranges.get(name, (0, LARGEST)))
    optional = [part.name for part in parts(kind) if part.default is not attrs.NOTHING]
    return closed(fields, [name for name in fields if name not in optional])


def event(codec, kind):
    fields = {"type": {"const": codec.words[kind]}}
    for name, annotation, _, _ in parts(kind):
        bounds = codec.event_ranges.get(name, (0, LARGEST))
        if name == "scores":
            fields[name] = ref("scores")
        elif name in codec.by_seat:
            items = shape(codec, get_args(annotation)[0], bounds)
            sizes = {"minItems": min(PLAYERS), "maxItems": max(PLAYERS)}
            fields[name] = {"type": "array", "items": items, **sizes}
        else:
            is_set = get_origin(annotation) is tuple
            fields[name] = shape(codec, annotation, bounds) | ({"minItems": 1} if is_set else {})
    for name in codec.properties.get(kind, ()):
        fields[name] = fields["cards"]
    if "scores" in fields:  # The totals come last, after a subclass's fields too.
        fields["scores"] = fields.pop("scores")
    return closed(fields, [*fields])


def review(codec):
    head = {"type": "review", "game": codec.game.name, "version": VERSION}
    fields = {name: {"const": value} for name, value in head.items()}
    fields |= {part.name: shape(codec, part.annotation, SEAT) for part in parts(Review)}
    fields["number"] = integer(1, LARGEST_NUMBER)
    return closed(fields, [*fields])


def definitions(codec):
    """Yield the name, the class and the schema of a game's moves, events and review."""
    game = codec.game
    for union, kinds, make in ("move", game.moves, move), ("event", game.events, event):
        names = [word if word in SHARED_EVENTS else f"{game.name}_{word}" for word in kinds]
        for name, kind in zip(names, kinds.values(), strict=True):
            yield name, kind, make(codec, kind)
        yield f"{game.name}_{union}", game, {"anyOf": [*map(ref, names)]}
    yield f"{game.name}_review", Review, review(codec)


def updated(schema):
    """Return a schema with all that the classes describe written anew."""
    defs = schema["$defs"]
    for codec in CODECS.values():
        for name, kind, definition in definitions(codec):
            said = defs[name]["description"] if name in defs else kind.__doc__.partition("\n")[0]
            defs[name] = {"description": said, **definition}

    rules = options(CODECS["dnup"], dnup.Rules) | {"deck": ref("dnup_cards")}  # Always listed.
    defs["dnup_rules"]["properties"] |= rules
    for name, option in options(CODECS["luz"], CODECS["luz"].game.options).items():
        for holder in WITH_LUZ_OPTIONS:
            is_copy = holder == "seat_start" and name in ALWAYS_SAVED
            copy = ref(f"luz_view/properties/{name}")
            defs[f"luz_{holder}"]["properties"][name] = copy if is_copy else option
    return schema


def laid_out(value, indent="", label=""):
    """Return JSON in which a short value, or a list of words, takes one line."""
    line, inner = f"{indent}{label}{json.dumps(value)}", indent + "  "
    is_words = isinstance(value, list) and all(isinstance(item, str) for item in value)
    if len(line) < 110 or is_words or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        lines, marks = [laid_out(item, inner) for item in value], "[]"
    else:
        lines, marks = [laid_out(item, inner, f'"{key}": ') for key, item in value.items()], "{}"
    return f"{indent}{label}{marks[0]}\n" + ",\n".join(lines) + f"\n{indent}{marks[1]}"


if __name__ == "__main__":
    PATH.write_text(laid_out(updated(dnup.json_schema())) + "\n", encoding="utf-8")
