"""``check_bot`` passes sound bots, and shows a short game for each kind of faulty one."""

import traceback

import pytest

import dnup
from dnup import luz
from dnup.arena import BotError
from dnup.bots import HeuristicBot, RandomBot
from dnup.testing import check_bot


def failure_of(bot, game, **options):
    with pytest.raises(BotError) as caught:
        check_bot(bot, game, **options)
    return caught.value


@pytest.mark.parametrize("game", [dnup.State, luz.State], ids=["dnup", "luz"])
@pytest.mark.parametrize("bot", [RandomBot(), HeuristicBot()], ids=repr)
def test_a_sound_bot_passes(bot, game):
    assert check_bot(bot, game, games=3) is None


def never_follows(view, rng):
    return luz.Play(view.colors[view.seat][0], 0) if all(view.bets) else luz.Bet(1)


def test_an_illegal_move_is_shown_in_a_short_game_that_repeats_it():
    error = failure_of(never_follows, luz.State)
    assert error.__cause__.reason is luz.Reason.MUST_FOLLOW
    assert len(error.record.moves) == 4
    printed = "".join(traceback.format_exception(error))
    record = dnup.parse_record(printed.partition("which is error.record:\n")[2], luz.State)
    view = record.state.view(error.seat)
    assert record == error.record
    assert str(view) in printed
    assert not record.state.is_legal(never_follows(view, None))


def test_a_crash_in_a_rare_position_is_found():
    def divides_by_hand_sizes(view, rng):
        _ = [1 / size for size in view.hand_sizes]
        return rng.choice(view.legal_moves())

    error = failure_of(divides_by_hand_sizes, dnup.State, games=10)
    assert isinstance(error.__cause__, ZeroDivisionError)
    assert 0 in error.record.state.hand_sizes


def test_a_crash_in_observe_is_found_and_the_bot_given_never_changes():
    class Forgetful:
        def __init__(self):
            self.seen = []

        def __call__(self, view, rng):
            return view.legal_moves()[0]

        def observe(self, events):
            self.seen += [event.seat for event in events]

    bot = Forgetful()
    assert isinstance(failure_of(bot, luz.State, games=3).__cause__, AttributeError)
    assert bot.seen == []


def test_a_bot_that_fails_at_once_needs_no_moves_and_a_seed_repeats():
    errors = [failure_of(lambda view, rng: None, dnup.State, seed=seed) for seed in (1, 1, 2)]
    assert errors[0].record == errors[1].record != errors[2].record
    assert not errors[0].record.moves


def test_the_options_reach_the_games():
    rules = dnup.Rules(target_score=9)
    start = failure_of(lambda view, rng: None, dnup.State, players=5, rules=rules).record.start
    assert (start.players, start.rules) == (5, rules)


@pytest.mark.parametrize(
    ("bot", "options", "cause"), [(RandomBot(), {"games": 0}, "games must be"), (3, {}, "bot")]
)
def test_bad_arguments_are_refused(bot, options, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        check_bot(bot, dnup.State, **options)


def test_even_one_game_asked_for_tries_every_table_size():
    def shy(view, rng):
        return view.legal_moves()[0] if view.players < 5 else None

    with pytest.raises(BotError):
        check_bot(shy, dnup.State, games=1)


def test_a_bot_that_counts_on_ten_cards_fails_under_house_rules():
    def bot(view, rng):
        return view.legal_moves()[0] if all(view.bets) else luz.Bet(3)

    check_bot(bot, luz.State, games=1, rules=luz.Rules(hand_size=3))
    assert "0 to 2 tricks" in str(failure_of(bot, luz.State, rules=luz.Rules(hand_size=2)))
