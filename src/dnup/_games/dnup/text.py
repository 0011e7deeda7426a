"""States and views as plain text."""

from collections.abc import Iterable, Mapping

from dnup._core.language import Translator
from dnup._core.words import columns, spaced, tagged
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS
from dnup._games.dnup.sight import InSight


def table(tr: Translator, game: InSight, open_hands: Mapping[int, tuple[Card, ...]]) -> str:
    """Draw a position, with the hands given in full and only the known cards of the others."""
    has_zones = game.players == 2
    if game.winner is not None:
        status = tr("{winner} has won", winner=tr.seat(game.winner))
    elif game.awaits_deal:
        status = tr("over, and the next is not yet dealt")
    elif has_zones:
        zone = ZONE_LETTERS[game.zone]
        status = tr("{seat} to move in zone {zone}", seat=tr.seat(game.to_move), zone=zone)
    else:
        status = tr("{seat} to move", seat=tr.seat(game.to_move))
    rows = [["", tr("seat"), tr("score"), tr("table"), tr("hand")]]
    for seat, (size, known) in enumerate(zip(game.hand_sizes, game.known, strict=True)):
        sets = [
            (f"{ZONE_LETTERS[lying.zone]}: " if has_zones else "") + spaced(lying.cards)
            for lying in game.table
            if lying.seat == seat
        ]
        shown = open_hands.get(seat, known)
        hand = spaced([*shown, *"?" * (size - len(shown))]) or tr("(out)")
        mark = ">" if seat == game.to_move and not (game.is_over or game.awaits_deal) else ""
        score = str(game.scores[seat])
        rows.append([mark, f"{seat} {tr.name(seat)}".rstrip(), score, ", ".join(sets) or "-", hand])
    discards = [tr("discards: {cards}", cards=spaced(game.discards))] if game.discards else []
    return "\n".join([heading(tr, game.round, status), *columns(rows), *discards])


def heading(tr: Translator, round: int, status: str) -> str:
    """Write the line above a table."""
    return tr("dnup, round {round}: {status}", round=round, status=status)


def playing_to(tr: Translator, target: int) -> str:
    """Write a score sheet's status while nobody has won."""
    return tr("playing to {target}", target=target)


def by_seat(hands: Iterable[Iterable[Card]]) -> list[str]:
    """Write each seat's cards."""
    return [spaced(hand) for hand in hands]


def summary(game: InSight, **own: object) -> str:
    """Write the one line of a ``repr``, with the fields that are the class's ``own``."""
    fields = {
        "round": game.round,
        "to_move": game.to_move,
        "zone": game.zone,
        "scores": game.scores,
        **({"winner": game.winner} if game.is_over else {}),
        **({"awaits_deal": True} if game.awaits_deal else {}),
        **own,
        "table": {(lying.seat, lying.zone): spaced(lying.cards) for lying in game.table},
    }
    return tagged(f"dnup.{type(game).__name__}", fields)
