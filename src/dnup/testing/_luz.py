"""What is always true of LUZ, stated on plain tuples that are read through the public API."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from dnup import luz
from dnup.luz import Bet, Card, Color, Event, Move, Play, Rules, State, View

Cards: TypeAlias = tuple[tuple[int, int], ...]

_FACE = attrgetter("color", "value")


class Facts(NamedTuple):
    """A position, with each card as ``(color, value)`` and each bet as ``(tricks, safety)``."""

    hands: tuple[Cards, ...]
    bets: tuple[tuple[int, bool] | None, ...]
    tricks_won: tuple[int, ...]
    trick: Cards
    played: tuple[tuple[int, tuple[int, int], int], ...]
    played_before: Cards
    leader: int
    to_move: int
    first: int
    round: int
    scores: tuple[int, ...]
    winner: int | None
    rules: Rules


def facts(state: State) -> Facts:
    """Read all that a state shows."""
    return _read(state, tuple(map(_plain, state.hands)))


def _read(seen: State | View, hands: tuple[Cards, ...]) -> Facts:
    return Facts(
        hands=hands,
        bets=tuple([None if bet is None else (bet.tricks, bet.safety) for bet in seen.bets]),
        tricks_won=seen.tricks_won,
        trick=_plain(seen.trick),
        played=tuple([(play.seat, _FACE(play.card), play.position) for play in seen.played]),
        played_before=_plain(seen.played_before),
        leader=seen.leader,
        to_move=seen.to_move,
        first=seen.first,
        round=seen.round,
        scores=seen.scores,
        winner=seen.winner,
        rules=seen.rules,
    )


def _plain(cards: Iterable[Card]) -> Cards:
    return tuple(map(_FACE, cards))


def _dealt(now: Facts) -> list[list[tuple[int, int]]]:
    hands = list(map(list, now.hands))
    for seat, card, _ in now.played:
        hands[seat].append(card)
    return list(map(sorted, hands))


def _values(cards: Cards, color: int) -> list[int]:
    return [value for its, value in cards if its == color]


def cards_are_conserved(now: Facts) -> bool:
    """Each seat holds or has played a full hand of the deck's cards, and no card is there twice."""
    dealt, players = _dealt(now), len(now.hands)
    cards, highest = [*chain(*dealt, now.played_before)], now.rules.highest or 2 * players + 2
    # A position that was set up by hand has no plays for its earlier tricks.
    earlier = sum(now.tricks_won) - len(now.played) // players
    is_full = set(map(len, dealt)) == {now.rules.hand_size - earlier}
    return is_full and len(cards) == len({card for card in cards if 1 <= card[1] <= highest})


def every_full_trick_was_won(now: Facts) -> bool:
    """The cards that have left the hands are the tricks won, and then the current trick."""
    players, cards = len(now.hands), tuple([card for _, card, _ in now.played])
    gone = players * now.rules.hand_size - sum(map(len, now.hands))
    return (
        divmod(gone, players) == (sum(now.tricks_won), len(now.trick))
        and now.trick == cards[len(cards) - len(cards) % players :]
    )


def turns_go_round_from_the_leader(now: Facts) -> bool:
    """Bets and then cards come by rising seat number, from the leader on."""
    done = len(now.hands) - now.bets.count(None) + len(now.trick)
    return now.winner is not None or now.to_move == (now.leader + done) % len(now.hands)


def the_best_total_wins_after_the_last_deal(now: Facts) -> bool:
    """There is a winner when the last deal is played out, and nobody has a higher total."""
    if now.winner is None:
        return 1 <= now.round <= now.rules.rounds and any(now.hands)
    is_played_out = now.round == now.rules.rounds and not any(now.hands)
    return is_played_out and now.scores[now.winner] == max(now.scores)


def a_view_shows_the_position(now: Facts, view: View) -> bool:
    """A view has the other hands, every hand's colours and all that is in sight."""
    others = {seat: hand for seat, hand in enumerate(now.hands) if seat != view.seat}
    return (
        _read(view, now.hands) == now
        and {seat: _plain(hand) for seat, hand in view.others.items()} == others
        and view.colors == tuple([tuple([color for color, _ in hand]) for hand in now.hands])
    )


def the_odds_sum_to_one_and_allow_the_truth(now: Facts, view: View) -> bool:
    """Each own card's odds are positive, sum to 1 and include its true value."""
    for color in Color:
        for position, value in enumerate(_values(now.hands[view.seat], color)):
            odds = view.odds(color, position)
            if value not in odds or min(odds.values()) <= 0 or sum(odds.values()) != 1:
                return False
    return True


class Change(NamedTuple):
    """A move, with what the position before it says that it does."""

    before: Facts
    move: Move
    events: Sequence[Event]
    after: Facts
    trick: Cards
    """With the card that the move plays."""
    taker: int | None
    """Who wins the trick, if this card fills it."""
    tricks_won: tuple[int, ...]
    ends_deal: bool


def change(before: Facts, move: Move, events: Sequence[Event], after: Facts) -> Change:
    """Work out what the invariants of a move ask about."""
    trick, taker, won = before.trick, None, list(before.tricks_won)
    if isinstance(move, Play):
        trick += ((move.color, _values(before.hands[before.to_move], move.color)[move.position]),)
    if len(trick) == len(won):
        ranks = [
            (color == before.rules.trump, color == trick[0][0], value) for color, value in trick
        ]
        taker = (before.leader + ranks.index(max(ranks))) % len(won)
        won[taker] += 1
    ends_deal = sum(won) == before.rules.hand_size
    return Change(before, move, events, after, trick, taker, tuple(won), ends_deal)


def the_undealt_cards_are_untouched(it: Change) -> bool:
    """Within a deal, no seat gains or loses a card but by playing it."""
    return it.after.round != it.before.round or _dealt(it.after) == _dealt(it.before)


def colour_is_followed(it: Change) -> bool:
    """A seat plays another colour only if it has none of the colour led."""
    if not it.before.trick:
        return True
    led = it.trick[0][0]
    return it.trick[-1][0] == led or not _values(it.before.hands[it.before.to_move], led)


def the_right_card_wins(it: Change) -> bool:
    """The highest trump, or else the highest card of the colour led, wins and leads next."""
    leader = it.before.leader if it.taker is None else it.taker
    is_right = (it.after.tricks_won, it.after.leader) == (it.tricks_won, leader)
    return is_right or it.after.round != it.before.round


def a_deal_has_a_trick_for_each_card(it: Change) -> bool:
    """A deal ends with its last trick, and the next has the next number."""
    deals_ended = it.after.round - it.before.round + (it.after.winner is not None)
    return deals_ended == it.ends_deal


def scores_follow_the_bets(it: Change) -> bool:
    """At a deal's end a made bet pays and a missed one costs. Nothing else changes a score."""
    scores = list(it.before.scores)
    for seat, bet in enumerate(it.before.bets):
        if bet and it.ends_deal:
            (tricks, safety), won = bet, it.tricks_won[seat]
            is_made = tricks <= won <= tricks + safety
            prize = it.before.round * (5 if safety else 10)
            scores[seat] += prize if is_made else -it.before.rules.penalty * abs(won - tricks)
    return it.after.scores == tuple(scores)


def the_events_account_for_the_change(it: Change) -> bool:
    """The events name the bet or the card, and then each trick, deal and game that it ends."""
    before, move, after, seat = it.before, it.move, it.after, it.before.to_move
    if isinstance(move, Bet):
        is_noted = after.bets[seat] == (move.tricks, move.safety)
        return is_noted and list(it.events) == [luz.BetPlaced(seat=seat, bet=move)]
    cards = tuple([Card(Color(color), value) for color, value in it.trick])
    due: list[Event] = [luz.Played(seat=seat, card=cards[-1], position=move.position)]
    if it.taker is not None:
        due.append(luz.TrickWon(seat=it.taker, leader=before.leader, cards=cards))
    if it.ends_deal:
        due.append(
            luz.RoundEnded(
                round=before.round,
                bets=tuple([Bet(*bet) for bet in before.bets if bet]),
                tricks_won=it.tricks_won,
                points=tuple(map(int.__sub__, after.scores, before.scores)),
                scores=after.scores,
            )
        )
    if after.round != before.round:
        due.append(luz.RoundStarted(round=after.round, starter=after.to_move))
    elif after.played != (*before.played, (seat, it.trick[-1], move.position)):
        return False
    if after.winner is not None:
        due.append(luz.GameEnded(winner=after.winner, scores=after.scores))
    return list(it.events) == due


def near_misses(now: Facts) -> Sequence[Move]:
    """Return moves at the edge of the rules, on both sides of it."""
    hand = now.hands[now.to_move]
    return _near_misses(tuple([len(_values(hand, color)) for color in Color]), now.rules.hand_size)


@cache
def _near_misses(shape: tuple[int, ...], tricks: int) -> tuple[Move, ...]:
    plays = [Play(color, position) for color in Color for position in range(shape[color] + 1)]
    return Bet(0), Bet(tricks, safety=True), Bet(tricks + 1), *plays


OF_POSITIONS = (
    cards_are_conserved,
    every_full_trick_was_won,
    turns_go_round_from_the_leader,
    the_best_total_wins_after_the_last_deal,
)
OF_VIEWS = (a_view_shows_the_position, the_odds_sum_to_one_and_allow_the_truth)
OF_CHANGES = (
    the_undealt_cards_are_untouched,
    colour_is_followed,
    the_right_card_wins,
    a_deal_has_a_trick_for_each_card,
    scores_follow_the_bets,
    the_events_account_for_the_change,
)
