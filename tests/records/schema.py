"""The parts of ``schema.json`` that attrs classes describe: moves, events, rules, reasons, reviews.

``python -m tests.records.schema`` brings the file up to date. Its other parts, and the
descriptions, are edited in the file itself.
"""

import json
from pathlib import Path
from types import UnionType
from typing import TypeVar, get_args, get_origin

import attrs

import dnup
from dnup import luz
from dnup._core.checks import LARGEST
from dnup._core.values import Review
from dnup._records.document import LARGEST_NUMBER
from dnup._records.json import CODECS
from dnup._records.json.codec import ANY_NUMBER, PLAYERS

PATH = Path(dnup.__file__).parent / "_records" / "schema.json"

SEAT = (0, max(PLAYERS) - 1)
NAMED_RANGES = {SEAT: "seat", (0, 1): "zone", (1, LARGEST_NUMBER): "round"}
RULE_RANGES = {
    "target_score": (1, 1_000_000),
    "rounds": (1, 10),
    "penalty": (0, 1000),
    "hand_size": (1, 10),
    "highest": (1, 12),
}
SHARED_EVENTS = ("round_started", "game_ended")


def parts(kind):
    return [(field.name, field.type) for field in attrs.fields(kind)]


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
    return ref(f"{game.name}_{codec.words.get(kind, kind.__name__.lower())}")


def rules(codec, kind):
    return {
        name: shape(codec, annotation, RULE_RANGES.get(name, ANY_NUMBER))
        for name, annotation in parts(kind)
    }


def move(codec, kind):
    fields = {"type": {"const": codec.words[kind]}}
    for name, annotation in parts(kind):
        fields[name] = shape(codec, annotation, codec.move_ranges.get(name, (0, LARGEST)))
    optional = [part.name for part in attrs.fields(kind) if part.default is not attrs.NOTHING]
    return closed(fields, [name for name in fields if name not in optional])


def event(codec, kind):
    fields = {"type": {"const": codec.words[kind]}}
    for name, annotation in parts(kind):
        bounds = codec.event_ranges.get(name, (0, LARGEST))
        if name == "scores":
            fields[name] = ref("scores")
        elif name in codec.by_seat:
            items = shape(codec, get_args(annotation)[0], bounds)
            sizes = {"minItems": min(PLAYERS), "maxItems": max(PLAYERS)}
            fields[name] = {"type": "array", "items": items, **sizes}
        else:
            is_set = get_origin(annotation) is tuple
            fields[name] = ref("dnup_set_cards") if is_set else shape(codec, annotation, bounds)
    for name in codec.properties.get(kind, ()):
        fields[name] = fields["cards"]
    if "scores" in fields:  # The totals come last, after a subclass's fields too.
        fields["scores"] = fields.pop("scores")
    return closed(fields, [*fields])


def review(codec):
    head = {"type": "review", "game": codec.game.name, "version": 1}
    fields = {name: {"const": value} for name, value in head.items()}
    fields |= {name: shape(codec, annotation, SEAT) for name, annotation in parts(Review)}
    fields |= {"version": {"enum": [1, 2]}, "number": integer(1, LARGEST_NUMBER)}
    fields["points_lost"]["maximum"] = LARGEST
    return closed(fields, [name for name in fields if name != "points_lost"])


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

    defs["dnup_rules"]["properties"] |= rules(CODECS["dnup"], dnup.Rules)
    defs["dnup_rules"]["properties"]["deck"] = ref("dnup_cards")  # It is always listed.
    fields = rules(CODECS["luz"], luz.Rules)
    defs["luz_rules"] |= closed(fields, [*fields])
    for name, game in {"dnup": dnup, "luz": luz}.items():
        defs[f"{name}_reason"]["enum"] = [reason.value for reason in game.Reason]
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
