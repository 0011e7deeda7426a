"""States and views as plain text."""

from collections.abc import Iterable, Mapping, Sequence

from dnup._core.words import columns, namer, seat_label, spaced, tagged
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS
from dnup._games.dnup.sight import InSight


def table(game: InSight, open_hands: Mapping[int, tuple[Card, ...]], names: Sequence[str]) -> str:
    """Draw a position, with the hands given in full and only the known cards of the others."""
    has_zones = game.players == 2
    name = namer(names)
    if game.winner is not None:
        status = f"{name(game.winner)} has won"
    elif game.awaits_deal:
        status = "over, and the next is not yet dealt"
    else:
        zone = f" in zone {ZONE_LETTERS[game.zone]}" if has_zones else ""
        status = f"{name(game.to_move)} to move{zone}"
    rows = [["", "seat", "score", "table", "hand"]]
    for seat, (size, known) in enumerate(zip(game.hand_sizes, game.known, strict=True)):
        sets = [
            (f"{ZONE_LETTERS[lying.zone]}: " if has_zones else "") + spaced(lying.cards)
            for lying in game.table
            if lying.seat == seat
        ]
        shown = open_hands.get(seat, known)
        hand = spaced([*shown, *"?" * (size - len(shown))]) or "(out)"
        mark = ">" if seat == game.to_move and not (game.is_over or game.awaits_deal) else ""
        score = str(game.scores[seat])
        rows.append([mark, seat_label(seat, names), score, ", ".join(sets) or "-", hand])
    discards = [f"discards: {spaced(game.discards)}"] if game.discards else []
    return "\n".join([f"dnup, round {game.round}: {status}", *columns(rows), *discards])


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
