"""States and views as plain text."""

from collections.abc import Iterable, Mapping

from dnup._core.language import Translator
from dnup._core.words import columns, spaced, tagged
from dnup._games.luz.cards import Card, Color
from dnup._games.luz.moves import Bet, bare
from dnup._games.luz.sight import InSight


def backs(colors: Iterable[Color]) -> str:
    """Write cards whose values are hidden."""
    return spaced(f"{color.name[0]}?" for color in colors)


def _bets(game: InSight) -> list[str]:
    return [bare(bet) if bet else "-" for bet in game.bets]


def table(tr: Translator, game: InSight, open_hands: Mapping[int, tuple[Card, ...]]) -> str:
    """Draw a position, with the hands given in full and only the colours of the others."""
    if game.winner is not None:
        status = tr("{winner} has won", winner=tr.seat(game.winner))
    elif game.awaits_deal:
        status = tr("over, and the next is not yet dealt")
    elif all(game.bets):
        status = tr("{seat} to play", seat=tr.seat(game.to_move))
    else:
        status = to_bet(tr, game.to_move)
    trick = {(game.leader + index) % game.players: card for index, card in enumerate(game.trick)}
    rows = [["", tr("seat"), tr("score"), tr("bet"), tr("won"), tr("trick"), tr("hand")]]
    for seat, (bet, colors) in enumerate(zip(_bets(game), game.colors, strict=True)):
        mark = ">" if seat == game.to_move and not (game.is_over or game.awaits_deal) else ""
        hand = spaced(open_hands[seat]) if seat in open_hands else backs(colors)
        cells = [game.scores[seat], bet, game.tricks_won[seat], trick.get(seat, "-")]
        rows.append([mark, f"{seat} {tr.name(seat)}".rstrip(), *map(str, cells), hand or "-"])
    return "\n".join([heading(tr, game.round, status), *columns(rows)])


def heading(tr: Translator, round: int, status: str) -> str:
    """Write the line above a table."""
    return tr("LUZ, round {round}: {status}", round=round, status=status)


def to_bet(tr: Translator, seat: int) -> str:
    """Write the status of a deal in which a seat bets next."""
    return tr("{seat} to bet", seat=tr.seat(seat))


def result(tr: Translator, points: int, bet: Bet, won: int) -> str:
    """Write how a seat did in a deal, for a score sheet."""
    return tr("{points:+} (bet {bet}, won {won})", points=points, bet=bare(bet), won=won)


def round_word(tr: Translator) -> str:
    """Write the heading of a score sheet's first column."""
    return tr.within("LUZ", "round")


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
