"""States and views as plain text."""

from collections.abc import Iterable, Mapping, Sequence

from dnup._core.words import columns, namer, seat_label, spaced, tagged
from dnup._games.luz.cards import Card, Color
from dnup._games.luz.sight import InSight


def backs(colors: Iterable[Color]) -> str:
    """Write cards whose values are hidden."""
    return spaced(f"{color.name[0]}?" for color in colors)


def _bets(game: InSight) -> list[str]:
    return [str(bet).removeprefix("bet ") if bet else "-" for bet in game.bets]


def table(game: InSight, open_hands: Mapping[int, tuple[Card, ...]], names: Sequence[str]) -> str:
    """Draw a position, with the hands given in full and only the colours of the others."""
    name = namer(names)
    if game.winner is not None:
        status = f"{name(game.winner)} has won"
    elif game.awaits_deal:
        status = "over, and the next is not yet dealt"
    else:
        status = f"{name(game.to_move)} to {'play' if all(game.bets) else 'bet'}"
    trick = {(game.leader + index) % game.players: card for index, card in enumerate(game.trick)}
    rows = [["", "seat", "score", "bet", "won", "trick", "hand"]]
    for seat, (bet, colors) in enumerate(zip(_bets(game), game.colors, strict=True)):
        mark = ">" if seat == game.to_move and not (game.is_over or game.awaits_deal) else ""
        hand = spaced(open_hands[seat]) if seat in open_hands else backs(colors)
        cells = [game.scores[seat], bet, game.tricks_won[seat], trick.get(seat, "-")]
        rows.append([mark, seat_label(seat, names), *map(str, cells), hand or "-"])
    return "\n".join([f"LUZ, round {game.round}: {status}", *columns(rows)])


def summary(game: InSight, **own: object) -> str:
    """Write the one line of a ``repr``, with the fields that are the class's ``own``."""
    fields = {
        "round": game.round,
        "to_move": game.to_move,
        "scores": game.scores,
        **({"winner": game.winner} if game.is_over else {}),
        "bets": " ".join(_bets(game)),
        "tricks_won": game.tricks_won,
        "trick": spaced(game.trick),
        **({"awaits_deal": True} if game.awaits_deal else {}),
        **own,
    }
    return tagged(f"luz.{type(game).__name__}", fields)
