"""The invariants hold of every round of dnup that is dealt, and every move keeps them."""

from functools import cache
from itertools import product

from dnup import IllegalMoveError, Reason, Rules
from tests.formal.proof.dnup import contracts, rules
from tests.formal.proof.dnup.contracts import VALUE, Group, Pile, any_cards, any_game
from tests.formal.proof.dnup.rules import NO_CARDS, Move, Position, Set
from tests.formal.proof.source import REFUSALS, Engine, Unread, built, refuse, undealt
from tests.formal.proof.terms import (
    Int,
    Row,
    Truth,
    all_of,
    if_,
    implies,
    not_,
    prove,
    require,
    require_all,
    within,
)

KINDS = ("play", "add", "take", "rotate")
ANY_SIZE = Int.named("any size")


@cache
def moving_engine():
    names = ("shared", "group_of", "rotated", "go_out")
    helpers = {name: getattr(contracts, name) for name in names}
    helpers["_refuse_cards"] = lambda *_: refuse(Reason.NOT_IN_HAND)
    engine = Engine("dnup", ["out"], **helpers, **REFUSALS, deal_next=undealt)
    engine.Board.out = contracts.out
    return engine


@cache
def dealing_engine():
    return Engine("dnup", ["star_holder"], checked_setup=lambda setup, _: setup)


def read(board, hidden, cards_of, set_of):
    """Return the position that the claims speak of, given how to read a pile and a place."""
    standing = board.standing
    return Position(
        round=standing.round,
        scores=[*standing.scores],
        is_over=standing.is_round_over,
        winner=standing.winner,
        place=board.place.index,
        sizes=[*board.sizes],
        known=[*map(cards_of, board.known)],
        hidden=hidden and [*map(cards_of, hidden)],
        table=[*map(set_of, board.table)],
        discards=cards_of(board.discards),
    )


def _cards_of(pile):
    return pile.cards if isinstance(pile, Pile) else {0: NO_CARDS}[pile]


def _set_of(group):
    return Set(NO_CARDS, 1) if group is None else group.lying


def _setup(engine, game, **methods):
    """Return the real places of so many players, with any rules and deck."""
    real = engine.Setup(Rules(), game.players)
    seating = {name: getattr(real, name) for name in ("players", "places", "seats", "zones")}
    options = Unread(target_score=game.target, finish_round=game.finish_round)
    deck = {"hand_size": game.hand_size, "largest_set": game.largest_set}
    return built(engine.Setup, rules=options, **seating, **deck, **methods)


def _any_position(game, place):
    seats, places = range(game.players), range(len(game.places))
    return Position(
        round=Int.named("round"),
        scores=[Int.named(f"score {seat}") for seat in seats],
        is_over=Truth.named("over"),
        winner=None,
        place=place,
        sizes=[Int.named(f"size {seat}") for seat in seats],
        known=[any_cards(f"known {seat}") for seat in seats],
        hidden=[any_cards(f"hidden {seat}") for seat in seats],
        table=[Set(any_cards(f"set {n}"), Int.named(f"value {n}")) for n in places],
        discards=any_cards("discards"),
    )


def _stored(engine, setup, position, piles):
    """Return a position as the engine stores it, with the ``piles`` made of its heaps."""
    is_over = bool(position.is_over)
    standing = engine.Standing(
        setup,
        position.round,
        tuple(position.scores),
        starter=Unread(),
        winner=Unread() if is_over else None,
        is_round_over=is_over,
    )
    board = engine.Board(
        standing,
        setup.places[position.place],
        table=[*map(Group, position.table)],
        to_beat=Row(setup.largest_set + 2, position.value_at),
        known=[piles[cards] for cards in position.known],
        sizes=[*position.sizes],
        discards=piles[position.discards],
        is_fresh=Unread(),
    )
    return board, tuple(piles[cards] for cards in position.hidden), Unread()


def _stored_move(engine, move):
    aim, group = {"seat": move.seat, "zone": move.zone}, Group(move.shown)
    fields = {
        "play": {"cards": Unread(), "_group": group},
        "add": {"card": Unread(), "_group": group, **aim},
        "take": aim,
        "rotate": {},
    }
    return built(getattr(engine, move.kind.title()), **fields[move.kind])


def assumptions(game, before, move, showing):
    """Return all that is assumed of a move, whose value ``showing`` of the mover's cards show."""
    cards, value = move.shown.cards, move.shown.value
    on_table = [if_(lying.value == value, lying.cards.size) for lying in before.table]
    return [
        game.is_allowed(),
        implies(not_(before.is_over), *rules.invariants(game, before).values()),
        # Since each card is conserved, no more can show a value than the deck has of it.
        all_of(*(count >= 0 for count in showing), sum(showing + on_table) <= game.largest_set),
        # The classes of moves see to the rest. A Play of no cards stands for any that is no set.
        game.is_set(move.shown),
        cards.has(NO_CARDS),
        all_of(cards.low <= 3, cards.high <= 3, move.seat >= 0, within(0, move.zone, 1)),
        implies(move.kind == "add", cards.size == 1),
    ]


def _require_to_beat(game, board, position):
    require(
        "to_beat has the value of the set of each size",
        board.to_beat.length == game.largest_set + 2,
        board.to_beat.item_at(ANY_SIZE) == position.value_at(ANY_SIZE),
    )


def cases(players):
    return product(range(len(any_game(players).places)), KINDS)


def prove_move(players, place, kind):
    """Prove a kind of move at a place. Return the digests of the paths that it may take."""
    engine, game = moving_engine(), any_game(players)
    setup, before = _setup(engine, game), _any_position(game, place)
    shown = Set(any_cards("shown") if kind in ("play", "add") else NO_CARDS, VALUE)
    move = Move(kind, shown, Int.named("seat"), Int.named("zone"))
    outcome = rules.Outcome(game, before, move)
    heaps = [*before.known, *before.hidden, before.discards]
    piles = {cards: Pile(cards, Int.named(f"showing {n}")) for n, cards in enumerate(heaps)}
    own = [piles[hands[outcome.mover]].showing for hands in (before.known, before.hidden)]
    assumed = assumptions(game, before, move, own)

    def attempt(log):
        position = _stored(engine, setup, before, piles)
        result, path = engine.run(engine.make_move, position, _stored_move(engine, move), log)
        if isinstance(result, IllegalMoveError):
            require_all(outcome.of_refusal(result.reason is Reason.NOT_IN_HAND))
            return path
        board, hidden, _ = result
        after = read(board, hidden, _cards_of, _set_of)
        require_all(outcome.of_result(after))
        require("the rules stay the same", board.standing.setup is setup)
        _require_to_beat(game, board, after)
        return path

    return {
        *prove(assumed, lambda: attempt(None), rules.written, game, before, move),
        *prove(assumed, lambda: attempt([]), rules.written, game, before, move),
    }


def prove_deal(players):
    """Prove the first round, and the round after any other. Return the digests of their paths."""
    engine, game = dealing_engine(), any_game(players)
    was, holder = _any_position(game, 0), Int.named("the star's holder")
    hands = tuple(Pile(cards, Unread()) for cards in was.hidden)
    dealer = Unread(deal=lambda *_: (hands, Unread()))
    setup = _setup(engine, game, first_deal=dealer.deal, star_holder=lambda _: holder)
    assumed = [
        game.is_allowed(),
        rules.is_deal(game, was.hidden),
        within(0, holder, players - 1),
        *(score < game.target for score in was.scores),
    ]

    def attempt():
        if Truth.named("is first"):
            state, path = engine.run(engine.new_game, players, rules=setup)
            (board, hidden, _), round, scores = state._position, 1, [0] * players
        else:
            standing = built(engine.Standing, setup=setup, round=was.round, scores=was.scores)
            ended, log = built(engine.Board, standing=standing), [] if Truth.named("log") else None
            (board, hidden, _), path = engine.run(engine.deal_next, ended, dealer, log)
            round, scores = was.round + 1, was.scores
        dealt = read(board, hidden, _cards_of, _set_of)
        require_all(rules.of_deal(game, dealt, round, scores, holder))
        require("the rules stay the same", board.standing.setup is setup)
        _require_to_beat(game, board, dealt)
        return path

    return set(prove(assumed, attempt, rules.written_deal, game, was.hidden, was.scores, holder))
