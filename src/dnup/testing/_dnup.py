"""What is always true of dnup, stated on plain tuples that are read through the public API."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple, TypeAlias

import dnup
from dnup import Add, Card, Event, Move, Play, Rotate, Rules, State, Take, View

Cards: TypeAlias = tuple[tuple[int, int], ...]
Place: TypeAlias = tuple[int, int]

_VALUES = attrgetter("up", "down")


class Facts(NamedTuple):
    """A position, with each card as ``(up, down)``."""

    hands: tuple[Cards, ...]
    table: dict[Place, Cards]
    known: tuple[Cards, ...]
    discards: Cards
    to_move: int
    zone: int
    round: int
    scores: tuple[int, ...]
    starter: int | None
    winner: int | None
    rules: Rules


def facts(state: State) -> Facts:
    """Read all that a state shows."""
    return _read(state, tuple(map(_plain, state.hands)))


def _read(seen: State | View, hands: tuple[Cards, ...]) -> Facts:
    return Facts(
        hands=hands,
        table={(lying.seat, lying.zone): _plain(lying.cards) for lying in seen.table},
        known=tuple(map(_plain, seen.known)),
        discards=_plain(seen.discards),
        to_move=seen.to_move,
        zone=seen.zone,
        round=seen.round,
        scores=seen.scores,
        starter=seen.starter,
        winner=seen.winner,
        rules=seen.rules,
    )


def _plain(cards: Iterable[Card]) -> Cards:
    return tuple(map(_VALUES, cards))


def _rotated(cards: Cards) -> Cards:
    return tuple(sorted([(down, up) for up, down in cards]))


def _low_up(cards: Iterable[tuple[int, int]]) -> Cards:
    return tuple(sorted([(a, b) if a < b else (b, a) for a, b in cards]))


def _with(cards: Cards, more: Cards) -> Cards:
    return tuple(sorted(cards + more))


def _without(cards: Cards, fewer: Cards) -> Cards:
    left = list(cards)
    for card in fewer:
        if card in left:
            left.remove(card)
    return tuple(left)


@lru_cache(maxsize=64)
def _deck(rules: Rules, players: int) -> Cards:
    return _plain(rules.deck_for(players))


def cards_are_conserved(now: Facts) -> bool:
    """The hands, the table and the discards hold the deck, no more and no less."""
    everything = chain(*now.hands, *now.table.values(), now.discards)
    return _low_up(everything) == _deck(now.rules, len(now.hands))


def a_set_has_one_value(now: Facts) -> bool:
    """All the cards of a set show the same value."""
    return all(len({up for up, _ in cards}) == 1 for cards in now.table.values())


def no_two_sets_have_one_size(now: Facts) -> bool:
    """Two sets of one size never stay on the table together."""
    return len(set(map(len, now.table.values()))) == len(now.table)


def known_cards_are_in_their_hands(now: Facts) -> bool:
    """A card that is known to be in a hand is there, that way up."""
    return not any(map(_without, now.known, now.hands))


def an_unseen_star_is_the_starters(now: Facts) -> bool:
    """Until the star has been on the table, only the starter can hold it."""
    star = _VALUES(now.rules.start_card)
    return now.starter is None or all(
        seat == now.starter or card not in hand or card in now.known[seat]
        for seat, hand in enumerate(now.hands)
        for card in (star, star[::-1])
    )


def a_turn_starts_with_cards_and_no_set(now: Facts) -> bool:
    """The seat to move is not out, and the zone that it plays is empty."""
    is_ready = bool(now.hands[now.to_move]) and (now.to_move, now.zone) not in now.table
    return is_ready or now.winner is not None


def the_target_ends_the_game(now: Facts) -> bool:
    """The winner has the best score and the target. Only ``finish_round`` delays the end."""
    target = now.rules.target_score
    if now.winner is not None:
        return now.scores[now.winner] == max(now.scores) >= target
    return all(
        score < target or (now.rules.finish_round and not hand)
        for score, hand in zip(now.scores, now.hands, strict=True)
    )


def a_view_shows_the_position(now: Facts, view: View) -> bool:
    """A view has its seat's hand, the other hands' sizes and all that is in sight."""
    return (
        _read(view, now.hands) == now
        and _plain(view.hand) == now.hands[view.seat]
        and view.hand_sizes == tuple(map(len, now.hands))
    )


class Change(NamedTuple):
    """A move, with what the position before it says that it does."""

    before: Facts
    move: Move
    events: Sequence[Event]
    after: Facts
    kept: tuple[Cards, ...]
    """The hands, less the cards that the move shows."""
    laid: Cards
    """The new or grown set."""
    beaten: Place | None


def change(before: Facts, move: Move, events: Sequence[Event], after: Facts) -> Change:
    """Work out what the invariants of a move ask about."""
    shown: Cards = ()
    laid: Cards = ()
    if isinstance(move, Play):
        shown = laid = _plain(move.cards)
    elif isinstance(move, Add):
        shown = _plain([move.card])
        laid = before.table.get((move.seat, move.zone), ()) + shown
    kept = list(before.hands)
    kept[before.to_move] = _without(kept[before.to_move], shown)
    beaten = next((at for at, cards in before.table.items() if len(cards) == len(laid)), None)
    return Change(before, move, events, after, tuple(kept), laid, beaten)


def only_a_higher_set_beats(it: Change) -> bool:
    """A new or grown set has a strictly higher value than the set of its size."""
    return it.beaten is None or it.laid[0][0] > it.before.table[it.beaten][0][0]


def a_finished_player_stays_out(it: Change) -> bool:
    """A hand that was emptied stays empty for the rest of the round."""
    hands = zip(it.before.hands, it.after.hands, strict=True)
    return it.after.round != it.before.round or all(old or not new for old, new in hands)


def scores_rise_as_the_rules_say(it: Change) -> bool:
    """Only a hand that is empty after returns scores: 2 if it is the first, and otherwise 1."""
    mover, scores = it.before.to_move, list(it.before.scores)
    if not it.kept[mover] and not (it.beaten and it.beaten[0] == mover):
        scores[mover] += 2 if all(it.before.hands) else 1
    return it.after.scores == tuple(scores)


def no_card_rotates_in_a_hand(it: Change) -> bool:
    """Cards stay the way up they are, but for all of a hand's at its holder's Rotate."""
    if isinstance(it.move, Rotate):
        hands = list(it.before.hands)
        hands[it.before.to_move] = _rotated(hands[it.before.to_move])
        return it.after.hands == tuple(hands)
    return it.after.round != it.before.round or not any(map(_without, it.kept, it.after.hands))


def cards_from_the_table_are_rotated(it: Change) -> bool:
    """A hand gains only a set that it takes or that comes back beaten, with each card rotated."""
    if isinstance(it.move, Rotate) or it.after.round != it.before.round:
        return True
    gains: list[Cards] = [()] * len(it.kept)
    if isinstance(it.move, Take):
        gains[it.before.to_move] = _rotated(it.before.table[it.move.seat, it.move.zone])
    elif it.beaten and it.before.hands[it.beaten[0]]:
        gains[it.beaten[0]] = _rotated(it.before.table[it.beaten])
    return list(map(_without, it.after.hands, it.kept)) == gains


def the_events_account_for_the_change(it: Change) -> bool:
    """Someone who moves cards and points as the events say arrives at the next position."""
    before, after = it.before, it.after
    hands, table, discards = list(before.hands), dict(before.table), before.discards
    scores, winner, ended = list(before.scores), None, False
    for event in it.events:
        match event:
            case dnup.Played(seat=seat, zone=zone, cards=cards):
                hands[seat] = _without(hands[seat], _plain(cards))
                table[seat, zone] = _plain(cards)
            case dnup.Added(seat=seat, card=card, owner=owner, zone=zone):
                hands[seat] = _without(hands[seat], _plain([card]))
                table[owner, zone] = _with(table.get((owner, zone), ()), _plain([card]))
            case dnup.Rotated(seat=seat):
                hands[seat] = _rotated(hands[seat])
            case dnup.Taken(seat=seat) | dnup.Returned(seat=seat):
                owner = event.owner if isinstance(event, dnup.Taken) else seat
                if table.pop((owner, event.zone), None) != _plain(event.cards):
                    return False
                hands[seat] = _with(hands[seat], _plain(event.received))
            case dnup.Discarded(seat=seat, zone=zone, cards=cards, beaten=beaten):
                is_beaten = (seat, zone) == it.beaten
                if table.pop((seat, zone), None) != _plain(cards) or beaten is not is_beaten:
                    return False
                discards = _with(discards, _low_up(_plain(cards)))
            case dnup.WentOut(seat=seat, points=points) if not hands[seat]:
                scores[seat] += points
            case dnup.RoundEnded() if (event.round, event.scores) == (before.round, tuple(scores)):
                ended = True
            case dnup.GameEnded() if ended and event.scores == after.scores:
                winner = event.winner
            case dnup.RoundStarted() if ended and event is it.events[-1]:
                start = (event.round, event.starter, tuple(scores))
                return start == (after.round, after.to_move, after.scores)
            case _:
                return False
    told = (tuple(hands), table, discards, tuple(scores), winner, before.round)
    found = (after.hands, after.table, after.discards, after.scores, after.winner, after.round)
    return told == found and ended == (winner is not None)


def near_misses(now: Facts) -> Sequence[Move]:
    """Return moves at the edge of the rules, on both sides of it."""
    return _near_misses(now.hands[now.to_move], tuple(now.table), len(now.hands))


@lru_cache(maxsize=4096)
def _near_misses(held: Cards, places: tuple[Place, ...], players: int) -> tuple[Move, ...]:
    hand = [Card(up, down) for up, down in held]
    cards = [*hand, *(card.rotated() for card in hand)]
    moves: list[Move] = [Rotate(), Play([]), Play(hand), Take(1, 1)]
    moves += [Take(seat) for seat in range(players + 1)]
    moves += [Play([card]) for card in cards]
    for _, same in groupby(hand, attrgetter("up")):
        alike = list(same)
        moves += [Play([*alike, alike[0]][:size]) for size in range(2, len(alike) + 2)]
    moves += [Add(card, 0) for card in hand[:1]]
    for place in places:
        moves += [Take(*place), *(Add(card, *place) for card in cards)]
    return tuple(dict.fromkeys(moves))


OF_POSITIONS = (
    cards_are_conserved,
    a_set_has_one_value,
    no_two_sets_have_one_size,
    known_cards_are_in_their_hands,
    an_unseen_star_is_the_starters,
    a_turn_starts_with_cards_and_no_set,
    the_target_ends_the_game,
)
OF_VIEWS = (a_view_shows_the_position,)
OF_CHANGES = (
    only_a_higher_set_beats,
    a_finished_player_stays_out,
    scores_rise_as_the_rules_say,
    no_card_rotates_in_a_hand,
    cards_from_the_table_are_rotated,
    the_events_account_for_the_change,
)
