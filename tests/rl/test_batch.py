"""A batch plays the engine's games, and reports them in the released encoding."""

import pickle
import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import attrs
import pytest

import dnup
from dnup import luz
from dnup.bots import HeuristicBot, Network, NeuralBot, RandomBot, SearchBot
from tests.formal.twins import twin_of
from tests.rl.support import (
    MODULES,
    SETTINGS,
    both_copies,
    both_games,
    both_rewards,
    endgames,
    every_setting,
    in_two_threads,
    legal,
    other_network,
    some_tables,
    states,
)
from tests.statistics import fits

np = pytest.importorskip("numpy")
pytest.importorskip("numba")
rl = pytest.importorskip("dnup.rl")
pytestmark = pytest.mark.full


def paid(before, after, reward):
    if reward == "points":
        return np.subtract(after.scores, before.scores).tolist()
    others = -1 / (after.players - 1) if after.is_over else 0
    return [1 if seat == after.winner else others for seat in range(after.players)]


def in_lockstep(batch, step, endings, reward="win", max_moves=10_000):
    """Hold a batch to the engine until so many games end, and return how they did."""
    encoding, rng, seen = batch.encoding, random.Random(0), []
    games, moves, accrued = [*batch.states()], [0] * batch.size, np.zeros_like(step.rewards)
    while len(seen) < endings:
        views = [game.view(game.to_move) for game in games]
        assert step.seats.tolist() == [view.seat for view in views]
        assert np.array_equal(step.observations, [*map(encoding.observe, views)])
        assert np.array_equal(step.masks, [*map(encoding.mask, views)])
        # Random moves alone would take long to end a game of dnup.
        chosen = [
            HeuristicBot()(view, rng) if rng.random() < 0.6 else rng.choice(view.legal_moves())
            for view in views
        ]
        step = batch.step([*map(encoding.action, views, chosen)], out=rng.choice([step, None]))
        states_now, is_sampled = cache(batch.states), rng.random() < 0.1
        for slot, move in enumerate(chosen):
            before, moves[slot] = games[slot], moves[slot] + 1
            games[slot] = after = before.apply(move)
            accrued[slot, before.to_move] = 0
            accrued[slot] += paid(before, after, reward)
            assert step.rewards[slot].tolist() == paid(before, after, reward)
            assert step.accrued[slot].tolist() == accrued[slot].tolist()
            assert step.terminated[slot] == after.is_over
            assert step.truncated[slot] == (moves[slot] == max_moves and not after.is_over)
            if after.is_over or moves[slot] == max_moves:
                seen.append("terminated" if after.is_over else "truncated")
                accrued[slot] = moves[slot] = 0
                assert states_now()[slot].seed != before.seed
                games[slot] = after = new_game(encoding, states_now()[slot].seed)
            # Whole states are slow to build, and a difference in one would last to the next deal.
            if not moves[slot] or after.round != before.round or is_sampled:
                assert states_now()[slot] == after
                held = [[hand.count(card) for card in encoding.cards] for hand in after.hands]
                assert batch.hands()[slot].tolist() == held
    return set(seen)


def new_game(encoding, seed):
    return MODULES[encoding.game].new_game(encoding.players, seed=seed, rules=encoding.rules)


@every_setting
def test_whole_games_are_the_engine_s_step_for_step(game, players, rules):
    reward = ["win", "points"][players % 2]
    batch = rl.Batch(game, players, size=2, seed=1, rules=rules, reward=reward)
    assert in_lockstep(batch, batch.reset(), 2, reward) == {"terminated"}


@both_rewards
@pytest.mark.parametrize("max_moves", [1, 33, 40])
def test_a_game_at_the_limit_is_truncated_and_replaced(max_moves, reward):
    batch = rl.Batch("luz", 3, size=2, seed=1, reward=reward, max_moves=max_moves)
    assert in_lockstep(batch, batch.reset(), 4, reward, max_moves) == {"truncated"}


@some_tables
def test_given_states_go_on_with_their_own_seeds_and_fixed_deals(game, players):
    deals = [MODULES[game].new_game(players, seed=seed).hands for seed in range(3)]
    played = states(game, players, seed=5, deals=deals)
    given = (played[0], played[7], played[-2], MODULES[game].new_game(players, seed=2**1024 - 1))
    batch = rl.Batch(game, players, size=4, seed=0, reward="points")
    batch.step(batch.reset().masks.argmax(axis=1))
    step = batch.reset(given)
    assert batch.states() == given and not step.rewards.any()
    in_lockstep(batch, step, 2, "points")


def test_an_endgame_of_luz_that_was_set_up_goes_on_as_in_the_engine():
    for state in endgames():
        batch = rl.Batch("luz", 3, size=1, seed=0, rules=state.rules)
        step = batch.reset([state])
        assert batch.states() == (state,)
        in_lockstep(batch, step, 1)
        batch.sample(state.view(1))
        assert batch.states()[0].view(1) == state.view(1)


@every_setting
def test_a_bot_s_actions_are_its_choices_from_the_view_and_move_no_game(game, players, rules):
    dice = pytest.importorskip("dnup.rl.gymnasium")._Dice  # They draw as the kernel does.
    played = states(game, players, rules=rules)[:-1]
    given = tuple(played[:: len(played) // 12 + 1])
    batch = rl.Batch(game, players, size=len(given), seed=0, rules=rules)
    batch.reset(given)
    views = [state.view(state.to_move) for state in given]
    for bot in RandomBot(), HeuristicBot(), NeuralBot(), NeuralBot(network=other_network(game)):
        moves = [*map(bot, views, map(dice, batch._slots.positions["rng"].tolist()))]
        assert batch.actions_of(bot).tolist() == [*map(batch.encoding.action, views, moves)]
    assert batch.states() == given


@both_games
def test_a_bot_s_actions_owe_nothing_to_hidden_cards(game):
    rng, record, pairs = random.Random(0), dnup.Record(MODULES[game].new_game(4, seed=0)), []
    for _ in range(40):
        pairs.append((record.state, twin_of(record, record.state.to_move, rng).state))
        record = record.apply(rng.choice(record.state.legal_moves()))
    one, other = (rl.Batch(game, size=len(pairs), seed=0) for _ in range(2))
    for batch, given in zip((one, other), zip(*pairs, strict=True), strict=True):
        batch.reset(given)
    assert not np.array_equal(one.hands(), other.hands())
    for bot in RandomBot(), HeuristicBot(), NeuralBot(), SearchBot(playouts=30):
        assert np.array_equal(one.actions_of(bot), other.actions_of(bot))
    one.step(one.actions_of(SearchBot(playouts=1)))


def test_a_bot_draws_anew_for_each_slot_and_reset_and_changes_no_deal():
    batch, twin = (rl.Batch("luz", size=440, seed=0, max_moves=1) for _ in range(2))
    draws = []
    for _ in range(2):
        batch.reset([luz.new_game(4, seed=0)] * batch.size)
        draws.append(batch.actions_of(RandomBot()).tolist())
    assert draws[0] != draws[1] and fits(Counter(draws[0]), dict.fromkeys(range(22), 1))
    assert batch.reset() == twin.reset()
    assert batch.step(batch.actions_of(RandomBot())).observations.tobytes() == (
        twin.step(np.zeros(twin.size, int)).observations.tobytes()
    )


def test_a_reset_forgets_what_the_old_games_paid():
    batch = rl.Batch("luz", 3, size=1, seed=0, reward="points")
    step = batch.reset()
    while not step.accrued.any():
        step = batch.step(step.masks.argmax(axis=1))
    assert not batch.reset().accrued.any()


def test_the_kernel_draws_the_engine_s_numbers_from_a_seed_of_any_length():
    batch = rl.Batch("luz", 3, size=308)
    given = [luz.new_game(3, seed=10**digits - 1) for digits in range(batch.size)]
    step = batch.reset(given)
    for _ in range(33):
        step = batch.step(step.masks.argmax(axis=1))
    for state, start in zip(batch.states(), given, strict=True):
        assert state.hands == second_deal(start).hands


def second_deal(state):
    while state.round == 1:
        state = state.apply(state.legal_moves()[0])
    return state


@every_setting
def test_the_kernel_takes_exactly_the_actions_of_the_mask(game, players, rules):
    encoding = rl.Encoding(game, players, rules=rules)
    played = states(game, players, rules=rules)[:-1]
    batch = rl.Batch(game, players, size=encoding.action_count, rules=rules)
    batch.reset()
    slots = batch._slots
    for state in played[:: len(played) // 20 + 1]:
        slots.load(slots.all, state)
        slots.choose(slots.all, slots.all)
        assert np.array_equal(~slots.is_illegal(), encoding.mask(state.view(state.to_move)))


@both_games
def test_an_illegal_action_names_its_slot_and_moves_no_game(game):
    batch = rl.Batch(game, size=3, seed=0)
    step = batch.reset()
    before, actions = batch.states(), step.masks.argmax(axis=1)
    view, wrong = before[1].view(before[1].to_move), step.masks[1].argmin()
    with pytest.raises(dnup.IllegalMoveError) as expected:
        view.check(batch.encoding.move(view, wrong))
    with pytest.raises(dnup.IllegalMoveError) as raised:
        batch.step([actions[0], wrong, actions[2]], out=step)
    assert str(raised.value) == f"slot 1: {expected.value}"
    assert raised.value.reason is expected.value.reason and batch.states() == before
    assert raised.value.details == expected.value.details != {}
    assert step == rl.Batch(game, size=3, seed=0).reset()
    in_lockstep(batch, step, 1)


@pytest.mark.parametrize(("players", "rules"), [each[1:] for each in SETTINGS if each[0] == "dnup"])
def test_afterstates_are_the_mover_s_views_after_each_move_with_no_deal(players, rules):
    played = states("dnup", players, rules=rules)[:-1]
    last = [a for a, b in pairwise(played) if a.scores != b.scores]
    given = (*played[:20], *last, played[-1])
    batch = rl.Batch("dnup", players, size=len(given), rules=rules, reward="points")
    batch.reset(given)
    found, encoding = batch.afterstates(), batch.encoding
    moves = [(slot, move) for slot, state in enumerate(given) for move in state.legal_moves()]
    for row, (slot, move) in zip(range(len(found.slots)), moves, strict=True):
        view = given[slot].view(given[slot].to_move)
        after = view.after(move)
        assert found.slots[row] == slot and found.terminated[row] == after.is_over
        assert found.actions[row] == encoding.action(view, move)
        assert np.array_equal(found.observations[row], encoding.observe(after))
        assert found.rewards[row].tolist() == paid(view, after, "points")
    assert found.terminated.any() and batch.states() == given


@some_tables
def test_samples_give_the_view_and_depend_on_it_alone(game, players):
    state = states(game, players)[25]
    for seat in state.to_move, state.to_move - 1:
        view = state.view(seat % players)
        twin = view.sample(random.Random(1)).view(view.seat)
        batch, other = (rl.Batch(game, players, size=2, seed=3) for _ in range(2))
        other.reset([state] * 2)
        step = batch.sample(view)
        assert step == other.sample(twin)
        assert batch.states() == other.states()
        assert {sample.view(view.seat) for sample in batch.states()} == {view}
        assert len({sample.seed for sample in batch.states()}) == 2
    in_lockstep(batch, step, 1)


@both_games
def test_samples_do_not_foresee_the_deals_of_a_batch_with_the_same_seed(game):
    playing, searching = (rl.Batch(game, size=2, seed=0) for _ in range(2))
    seeds = set()
    for _ in range(5):
        playing.reset()
        searching.sample(playing.states()[0].view(0))
        seeds |= {state.seed for state in playing.states() + searching.states()}
    assert len(seeds) == 20


def test_samples_follow_the_view_s_odds():
    view, batch = luz.new_game(3, seed=4).view(0), rl.Batch("luz", 3, size=600, seed=0)
    batch.sample(view)
    color = max(view.colors[0], key=lambda color: len(view.odds(color, 0)))
    lowest = [min(c.value for c in state.hands[0] if c.color is color) for state in batch.states()]
    assert len(set(lowest)) > 1 and fits(Counter(lowest), view.odds(color, 0))


def test_a_seed_fixes_each_slot_s_games_whatever_the_size_and_the_moves():
    def seeds(size, pick, seed=0):
        batch = rl.Batch(size=size, seed=seed, max_moves=1)
        batch.step([pick(mask) for mask in batch.reset().masks])
        return [state.seed for state in batch.states()]

    assert seeds(2, np.argmax) == seeds(3, lambda mask: legal(mask, random.Random(0)))[:2]
    assert len({*seeds(2, np.argmax), *seeds(2, np.argmax, 1), *seeds(2, np.argmax, None)}) == 6


def test_arrays_are_reused_only_when_asked():
    batch = rl.Batch(size=2, seed=0)
    first = batch.reset()
    kept = first.observations.copy()
    second = batch.step(first.masks.argmax(axis=1))
    assert np.array_equal(first.observations, kept) and first != second
    assert batch.step(second.masks.argmax(axis=1), out=first) is first
    assert not np.array_equal(first.observations, kept)
    assert str(first).splitlines()[0].split() == ["observations", "float32", "(2,", "424)"]


def test_a_step_can_be_written_into_rows_of_larger_arrays():
    batch, twin = (rl.Batch("luz", size=2, seed=0) for _ in range(2))
    twin.reset()
    arrays = attrs.asdict(batch.reset(), recurse=False)
    buffers = {name: np.stack([np.ones_like(array)] * 3) for name, array in arrays.items()}
    rows = rl.Step(**{name: buffer[1] for name, buffer in buffers.items()})
    assert batch.step([0, 1], out=rows) == twin.step([0, 1])
    assert all((buffer[::2] == 1).all() for buffer in buffers.values())


@both_copies
@both_games
def test_a_copy_in_mid_game_plays_on_the_same_and_apart(game, copied):
    def play(batch, step):
        return [step := batch.step(step.masks.argmax(axis=1)) for _ in range(50)]

    batch = rl.Batch(game, size=2, seed=0, max_moves=70)
    step = play(batch, batch.reset())[-1]
    assert play(copied(batch), copied(step)) == play(batch, step)


def test_a_pickle_from_another_version_of_the_kernel_is_refused():
    stored = re.sub(rb"kernel_\w{16}", b"kernel_" + b"0" * 16, pickle.dumps(rl.Batch(size=1)))
    with pytest.raises(dnup.InvalidValueError, match="pickled by another version"):
        pickle.loads(stored)


def test_batches_in_threads_play_as_they_do_alone():
    def play():
        batch = rl.Batch("luz", size=64, seed=0)
        step = batch.reset()
        for _ in range(200):
            batch.step(step.masks.argmax(axis=1), out=step)
        return step

    assert in_two_threads(play) == [play()] * 2


def test_threads_that_share_a_batch_take_turns():
    def play():
        for _ in range(30):
            batch.step(rotations)
            batch.afterstates()
        return batch.states()

    batch = rl.Batch(size=64, seed=0, max_moves=7)
    rotations = np.full(batch.size, batch.encoding.action_count - 1)
    batch.reset()
    in_two_threads(play)
    shared, batch = batch.states(), rl.Batch(size=64, seed=0, max_moves=7)
    batch.reset()
    play()
    assert play() == shared


def frozen(array):
    array.flags.writeable = False
    return array


def awaiting_a_deal():
    state = states("luz", 4)[43]
    return state.view((state.to_move + 1) % 4).after(state.legal_moves()[0])


def into(batch, **arrays):
    return batch.step([0, 0], out=attrs.evolve(rl.Batch("luz", size=2).reset(), **arrays))


def overlapping():
    observations = np.zeros((2, 586), np.float32)
    return {"observations": observations, "seats": observations[0, :4].view(np.int64)}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: rl.Batch(size=0), "size must be"),
        (lambda batch: rl.Batch(size=1, seed=-1), "seed must be"),
        (lambda batch: rl.Batch(size=1).step([0]), r"call reset\(\) first"),
        (lambda batch: rl.Batch(size=1).states(), r"call reset\(\) first"),
        (lambda batch: rl.Batch(size=1).afterstates(), r"call reset\(\) first"),
        (lambda batch: rl.Batch(size=1).hands(), r"call reset\(\) first"),
        (lambda batch: rl.Batch(size=1).actions_of(RandomBot()), r"call reset\(\) first"),
        (lambda batch: batch.actions_of(RandomBot), r"one of RandomBot\(\), HeuristicBot"),
        (lambda batch: batch.actions_of(lambda view, rng: None), r"any other about states\(\)"),
        (lambda batch: batch.actions_of(NeuralBot(network=Network.shipped("dnup"))), "for dnup"),
        (lambda batch: batch.step([0]), r"the shape \(2,\)"),
        (lambda batch: batch.step([0.0, 0.0]), "must be integers"),
        (lambda batch: batch.step([0, 72]), "the action of slot 1"),
        (lambda batch: batch.step([-1, 0]), "the action of slot 0"),
        (lambda batch: batch.step([0, 0], out=np.zeros(2)), "out must be a Step"),
        (lambda batch: into(batch, masks=np.zeros((2, 71), np.int8)), "out.masks must be"),
        (lambda batch: into(batch, seats=np.zeros(2, np.int32)), "out.seats must be"),
        (lambda batch: into(batch, seats=np.zeros(4, np.int64)[::2]), "out.seats must be"),
        (lambda batch: into(batch, rewards=frozen(np.zeros((2, 4)))), "out.rewards must be"),
        (lambda batch: into(batch, **overlapping()), "out.observations and out.seats must not"),
        (
            lambda batch: into(batch, **dict.fromkeys(["rewards", "accrued"], np.zeros((2, 4)))),
            "out.rewards and out.accrued must not share memory",
        ),
        (lambda batch: batch.afterstates(), "LUZ has no afterstates"),
        (lambda batch: batch.reset([luz.new_game(4)]), "must be 2, one a slot"),
        (lambda batch: batch.reset([luz.new_game(4), luz.new_game(3)]), "slot 1 does not fit"),
        (lambda batch: batch.reset([luz.new_game(4).view(0)] * 2), "must be a game's State"),
        (lambda batch: batch.reset(states("luz", 4)[-2:]), "slot 1 is of a game that is over"),
        (lambda batch: batch.sample(luz.new_game(4)), "one seat's view"),
        (lambda batch: batch.sample(dnup.new_game(4).view(0)), "the view is of dnup"),
        (lambda batch: batch.sample(states("luz", 4)[-1].view(0)), "is over"),
        (lambda batch: batch.sample(awaiting_a_deal()), "round is over"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_no_game_moves(call, cause):
    batch = rl.Batch("luz", size=2, seed=0)
    batch.reset()
    before = batch.states()
    with pytest.raises(dnup.InvalidValueError, match=cause):
        call(batch)
    assert batch.states() == before
