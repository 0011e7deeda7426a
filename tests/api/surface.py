"""Every public name, signature and option. ``python -m tests.api.surface`` keeps them."""

import argparse
import enum
import importlib
import inspect
import re
import types
import typing
from pathlib import Path

import attrs

from dnup._cli import parser

SNAPSHOT = Path(__file__).with_name("surface.txt")
MODULES = ["dnup", "dnup.luz", "dnup.bots", "dnup.arena", "dnup.render", "dnup.testing", "dnup.rl"]
MODULES += ["dnup.kernel", "dnup.rl.gymnasium"]


def plain(text):
    """Drop what is private or differs between installations: module paths and addresses."""
    text = re.sub(r"<class '([\w.]+)'>", r"\1", str(text))
    text = re.sub(r"dnup\.(_games\.)?luz\.", "LUZ.", text)
    text = re.sub(r"\b(?:[a-z_]\w*\.)+(?=[A-Za-z_])|['\"~]| at 0x\w+", "", text)
    return re.sub(r"ndarray\[tuple\[\w+, \.\.\.\]", "ndarray[...", text)


def class_lines(name, kind):
    bases = [base.__name__ for base in kind.__mro__[1:-1] if issubclass(base, BaseException)]
    yield f"{name}: class {' '.join(bases)}".rstrip()
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
        return
    parameters = inspect.signature(kind.__init__).parameters
    fields = {field.name: field for field in attrs.fields(kind)} if attrs.has(kind) else {}
    is_private = any(field.init and key.startswith("_") for key, field in fields.items())
    is_handwritten = "__attrs_init__" in vars(kind)
    if "args" not in parameters and (is_handwritten or not is_private):
        yield f"{name}{plain(inspect.signature(kind.__init__))}"
    ours = [base for base in kind.__mro__ if base.__module__.startswith("dnup")]
    hints = {key: hint for base in ours for key, hint in inspect.get_annotations(base).items()}
    for key in sorted({key for base in ours for key in vars(base)} | hints.keys()):
        if key.startswith("_") and key != "__call__":
            continue
        member = inspect.getattr_static(kind, key, None)
        if isinstance(member, property):
            yield f"{name}.{key}: {plain(inspect.signature(member.fget)).partition('-> ')[2]}"
        elif key in hints:
            yield f"{name}.{key}: {plain(inspect.formatannotation(hints[key]))}"
        elif callable(getattr(kind, key)):
            yield f"{name}.{key}{plain(inspect.signature(getattr(kind, key)))}"
        else:
            yield f"{name}.{key}"


def lines_of(name, value):
    if typing.get_origin(value) in (types.UnionType, typing.Union):
        yield from (f"{name} includes {plain(kind.__name__)}" for kind in typing.get_args(value))
    elif inspect.isclass(value) and not typing.get_origin(value):
        yield from class_lines(name, value)
    elif inspect.isfunction(value):
        for overload in typing.get_overloads(value) or [value]:
            yield f"{name}{plain(inspect.signature(overload))}"
    else:
        yield f"{name} = {plain(repr(value))}"


def command_lines(name, command):
    for action in command._actions:
        if isinstance(action, argparse._SubParsersAction):
            for key, subcommand in action.choices.items():
                yield from command_lines(f"{name} {key}", subcommand)
        else:
            yield f"{name} {' '.join(action.option_strings) or action.dest}"


def framework_lines():
    """Yield what users reach only through PettingZoo and OpenSpiel."""
    import pyspiel

    import dnup.rl.openspiel

    for line in class_lines("pettingzoo_env()", type(dnup.rl.pettingzoo_env())):
        if line.startswith("pettingzoo_env()."):
            yield line
    for name in "python_dnup", "python_luz":
        parameters = pyspiel.load_game(name).get_type().parameter_specification
        yield from (f"{name}({key}={value!r})" for key, value in sorted(parameters.items()))


def surface():
    modules = map(importlib.import_module, MODULES)
    names = [
        line
        for module in modules
        for name in sorted(module.__all__)
        for line in lines_of(f"{module.__name__}.{name}", getattr(module, name))
    ]
    return [*names, *framework_lines(), *command_lines("$ dnup", parser())]


def parts(line):
    """Split a line into all that must stay as it is, and its keyword-only parameters."""
    pieces, depth = [""], 0
    for char in line:
        depth += char in "([{"
        if depth == 1 and char in "(,)":
            pieces.append("")
        else:
            pieces[-1] += char
        depth -= char in ")]}"
    *given, returned = [piece.strip() for piece in pieces if piece]
    star = given.index("*") if "*" in given else len(given)
    return [*given[:star], returned], given[star + 1 :]


def extends(new, old):
    """Say whether a line is an older one, but for new choices and optional keywords."""
    for choices in re.findall(r"Literal\[[^]]*", old):
        new = re.sub(rf"{re.escape(choices)}, [^]]*", choices, new)
    # A new choice may return a new type. As Any, it leaves older programs well typed.
    new = new if " | Any" in old else new.replace(" | Any", "")
    # A parameter that took dnup's rules may take LUZ's as well.
    new = new if "LUZ.Rules" in old else new.replace("rules: Rules | LUZ.Rules", "rules: Rules")
    (fixed, keywords), (was_fixed, promised) = parts(new), parts(old)
    kept = [keyword for keyword in keywords if keyword in promised or " = " not in keyword]
    return (fixed, kept) == (was_fixed, promised)


def older(line, kept):
    """Return the kept lines that a line extends. They stay in the file, as what was promised."""
    name = re.split("[(:]", line)[0]
    return [old for old in kept if old != line and old.startswith(name) and extends(line, old)]


if __name__ == "__main__":
    kept = SNAPSHOT.read_text(encoding="utf-8").splitlines()
    lines = [each for line in surface() for each in (*older(line, kept), line)]
    SNAPSHOT.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
