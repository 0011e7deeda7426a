"""The command line and its help, from a module a family of commands. This needs no extra."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter

import dnup
from dnup._cli.arguments import arena, playing, programs, real, records

_FAMILIES = [playing, real, records, arena, programs]
COMMANDS = {command.name: command for family in _FAMILIES for command in family.COMMANDS}

_EXAMPLES = """
  dnup demo                       learn a game, then play or watch it
  dnup play luz --save game.txt   play LUZ against three bots
  dnup follow --names Ada Bo Cy   get advice in a game at a real table
  dnup analyze game.txt           find the moves that cost the most
  dnup arena dnup search random   measure bots against each other

"dnup COMMAND --help" has more. Exit codes: 0 done, 1 failed, 2 bad arguments,
130 interrupted, 141 output closed.
"""


def parser() -> ArgumentParser:
    """Return the parser of the whole command line."""
    top = ArgumentParser(
        prog="dnup",
        description="Play and study the card games dnup and LUZ.",
        epilog=f"examples:{_EXAMPLES}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"dnup {dnup.__version__}")
    parsers = top.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for command in COMMANDS.values():
        own = parsers.add_parser(
            command.name,
            help=command.summary,
            description=f"{command.summary[0].upper()}{command.summary[1:]}.",
            epilog=f"examples:{command.examples}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.add_arguments(own)
        if command.has_json:
            own.add_argument("--json", action="store_true", help="print the result as JSON")
    return top
