"""The invariants hold of every deal of LUZ, and every move keeps them."""

from functools import cache
from itertools import product

import attrs

from dnup import IllegalMoveError
from tests.formal.proof.luz import contracts, rules
from tests.formal.proof.luz.contracts import FOLLOWED, Color, Hand, History, Shape, any_game
from tests.formal.proof.luz.rules import COLORS, Bet, Card, Play, Position
from tests.formal.proof.source import REFUSALS, Engine, Unread, built, undealt
from tests.formal.proof.terms import (
    Int,
    Truth,
    all_of,
    equal,
    if_,
    implies,
    not_,
    prove,
    require,
    require_all,
    within,
)


@cache
def moving_engine():
    return Engine("luz", **contracts.ALL, **REFUSALS, deal_next=undealt)


@cache
def dealing_engine():
    return Engine("luz", shape_of=contracts.shape_of, checked_rules=lambda options: options)


def read(board, hands, played, counts_of, hand_of):
    """Return the position that the claims speak of, given how to read a shape and a hand."""
    standing = board.standing
    return Position(
        round=standing.round,
        first=standing.first,
        scores=[*standing.scores],
        is_over=standing.is_round_over,
        winner=standing.winner,
        to_move=board.to_move,
        bets=[bet and Bet(bet.tricks, bet.safety) for bet in board.bets],
        tricks_won=[*board.tricks_won],
        trick=[Card(card.color, card.value) for card in board.trick],
        played=played,
        shapes=[*map(counts_of, board.shapes)],
        hands=hands and [*map(hand_of, hands)],
    )


def _read(board, hands, played):
    return read(board, hands, played, lambda shape: shape.counts, lambda hand: hand.hand)


def _options(game):
    names = ("rounds", "trump", "penalty", "hand_size")
    fields = {name: getattr(game, name) for name in names}
    return Unread(**fields, highest_for=lambda _: Unread())


def _any_position(players, mover, stage):
    """Return any position after ``stage`` bets, or once all have bet with the rest in the trick."""
    seats = range(players)

    def numbers(name, indices=seats):
        return [Int.named(f"{name} {index}") for index in indices]

    bets = [Bet(Int.named(f"bet {seat}"), Truth.named(f"bead {seat}")) for seat in seats]
    trick = [Card(Color.named(f"color {n}"), Int.named(f"value {n}")) for n in seats]
    return Position(
        round=Int.named("round"),
        first=Int.named("first"),
        scores=numbers("score"),
        is_over=Truth.named("over"),
        winner=None,
        to_move=mover,
        bets=[bets[seat] if (mover - 1 - seat) % players < stage else None for seat in seats],
        tricks_won=numbers("won"),
        trick=trick[: max(0, stage - players)],
        played=Int.named("played"),
        shapes=[numbers(f"shape {seat}", COLORS) for seat in seats],
        hands=[
            rules.Hand(numbers(f"hand {seat}", COLORS), *numbers(seat, ("has", "below")))
            for seat in seats
        ],
    )


def _stored_move(engine, move):
    return built(getattr(engine, type(move).__name__), **attrs.asdict(move, recurse=False))


def _stored(engine, setup, position):
    """Return a position as the engine stores it."""
    is_over = bool(position.is_over)
    standing = engine.Standing(
        setup,
        position.round,
        tuple(position.scores),
        first=position.first,
        gone=Unread(),
        winner=Unread() if is_over else None,
        is_round_over=is_over,
    )
    board = engine.Board(
        standing,
        to_move=position.to_move,
        bets=tuple(bet and _stored_move(engine, bet) for bet in position.bets),
        tricks_won=tuple(position.tricks_won),
        trick=tuple(map(contracts.stored, position.trick)),
        played=History(added=()),
        shapes=[*map(Shape, position.shapes)],
    )
    return board, tuple(Hand(hand=hand) for hand in position.hands), Unread()


def assumptions(game, before, move):
    """Return all that is assumed of a move. The classes of moves see to the last."""
    return [
        game.is_allowed(),
        *map(game.is_hand, before.hands),
        implies(not_(before.is_over), *rules.invariants(game, before).values()),
        move.tricks >= 0
        if isinstance(move, Bet)
        else all_of(within(0, move.color, 4), move.position >= 0),
    ]


def cases(players):
    return product(range(players), range(2 * players), ("bet", "play"))


def prove_move(players, mover, stage, kind):
    """Prove a kind of move at a stage of a deal. Return the digests of the paths it may take."""
    engine, game, before = moving_engine(), any_game(players), _any_position(players, mover, stage)
    setup = built(engine.Setup, rules=_options(game), players=players)
    move = {
        "bet": Bet(Int.named("tricks"), Truth.named("safety")),
        "play": Play(Color.named("color"), Int.named("position")),
    }[kind]
    assumed = assumptions(game, before, move)

    def attempt(log):
        position = _stored(engine, setup, before)
        result, path = engine.run(engine.make_move, position, _stored_move(engine, move), log)
        if isinstance(result, IllegalMoveError):
            require_all(rules.of_refusal(game, before, move))
            return path
        board, hands, _ = result
        added, card, played = board.played.added, None, before.played
        assert len(added) == (kind == "play"), "each play is listed once"
        for seat, color, value, place in added:
            require("a play is listed as it was made", equal([seat, place], [mover, move.position]))
            card = Card(color, value)
            played += if_(card.equals(FOLLOWED), 1)
        require_all(rules.of_result(game, before, move, card, _read(board, hands, played)))
        require("the rules stay the same", board.standing.setup is setup)
        return path

    return {
        *prove(assumed, lambda: attempt(None), rules.written, game, before, move),
        *prove(assumed, lambda: attempt([]), rules.written, game, before, move),
    }


def prove_deal(players):
    """Prove the first deal, and the deal after any other. Return the digests of their paths."""
    engine, game, was = dealing_engine(), any_game(players), _any_position(players, 0, 0)
    options, hands = _options(game), tuple(Hand(hand=hand) for hand in was.hands)
    dealer = Unread(deal=lambda *_: (hands, Unread()))
    engine.Setup.first_deal = dealer.deal
    assumed = [game.is_allowed(), rules.is_deal(game, was.hands), within(0, was.first, players - 1)]

    def check(position, *expected):
        board, hands, _ = position
        require_all(rules.of_deal(game, _read(board, hands, len(board.played)), *expected))
        require("the rules stay the same", board.standing.setup.rules is options)

    def first_deal():
        state, path = engine.run(engine.new_game, players, first=int(was.first), rules=options)
        check(state._position, 1, was.first, [0] * players)
        return path

    def later_deal():
        setup = built(engine.Setup, rules=options, players=players)
        standing = engine.Standing(setup, was.round, was.scores, was.first, is_round_over=True)
        ended, log = built(engine.Board, standing=standing), [] if Truth.named("log") else None
        position, path = engine.run(engine.deal_next, ended, dealer, log)
        check(position, was.round + 1, (was.first + 1) % players, was.scores)
        return path

    is_due = within(1, was.round, game.rounds - 1)
    return {
        *prove(assumed, first_deal, rules.written_deal, game, was),
        *prove([*assumed, is_due], later_deal, rules.written_deal, game, was),
    }
