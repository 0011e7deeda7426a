"""A network as a value: its file, its values, the bots that seat it, and its training."""

import copy
import io
import pickle
import random
import zipfile
from pathlib import Path

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, Network, NeuralBot, SearchBot, train
from tests.bots.games import play
from tests.helpers import position

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

pytestmark = pytest.mark.full
SAMPLES = Path(__file__).with_name("samples")
both_games = pytest.mark.parametrize(("name", "game"), [("dnup", dnup), ("luz", luz)])


def sample(name):
    """Return a network whose weights are a mere pattern."""
    return Network.load(SAMPLES / f"network-1-{name}.npz")


def first_view(game):
    state = game.new_game(4, seed=1)
    return state.view(state.to_move)


@pytest.mark.parametrize(
    ("name", "game", "rules", "move", "value"),
    [
        ("dnup", dnup, dnup.Rules(target_score=6), "take 3", 0.06372),
        ("luz", luz, luz.Rules(penalty=3), "play red[0]", 0.1036),
    ],
)
def test_a_file_of_version_1_keeps_its_meaning(name, game, rules, move, value):
    network, state = sample(name), game.new_game(4, seed=1)
    for _ in range(6):
        state = state.apply(state.legal_moves()[0])
    assert (network.game, network.rules) == (name, rules)
    values = network.values(state.view(state.to_move))
    assert values[game.parse_move(move)] == pytest.approx(value, abs=1e-5)


def test_a_network_survives_a_file_and_a_pickle(tmp_path):
    network = Network.shipped("luz")
    network.save(tmp_path / "mine")
    assert {Network.load(tmp_path / "mine"), pickle.loads(pickle.dumps(network))} == {network}
    assert network != sample("luz") and repr(network) != repr(sample("luz"))
    assert copy.deepcopy(NeuralBot(network=network)).network is network
    assert len(pickle.dumps(NeuralBot())) < 200


def changed(**members):
    file = io.BytesIO()
    stored = dict(np.load(SAMPLES / "network-1-luz.npz")) | members
    np.savez_compressed(file, **{name: part for name, part in stored.items() if part is not None})
    return file.getvalue()


def flipped(content):
    start = zipfile.ZipFile(io.BytesIO(content)).getinfo("second.npy").header_offset - 100
    return content[:start] + bytes([content[start] ^ 1]) + content[start + 1 :]


DAMAGE = {
    "empty": lambda: b"",
    "text": lambda: b"players: Ada, Bo",
    "a pickle": lambda: pickle.dumps(sample("luz")),
    "a pickle inside": lambda: changed(game=np.array("luz", object)),
    "cut short": lambda: changed()[:-30],
    "one bit": lambda: flipped(changed()),
    "no version": lambda: changed(version=None),
    "no such game": lambda: changed(game="go"),
    "impossible rules": lambda: changed(rules='{"rounds": 0}'),
    "unknown rules": lambda: changed(rules='{"jokers": 2}'),
    "a small layer": lambda: changed(third=np.zeros((3, 3), "f2")),
    "not a number": lambda: changed(third=np.full((65, 64), np.nan, "f2")),
    "huge": lambda: changed(padding=np.zeros(10**6)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_by_name(damage, tmp_path):
    (path := tmp_path / "mine.npz").write_bytes(DAMAGE[damage]())
    with pytest.raises(dnup.ParseError, match=r"mine\.npz is damaged"):
        Network.load(path)


def test_a_file_of_another_version_says_so_whatever_else_has_changed(tmp_path):
    (path := tmp_path / "mine.npz").write_bytes(changed(version=2, first=None))
    with pytest.raises(dnup.ParseError, match=r"mine\.npz is a network of version 2"):
        Network.load(path)


def test_a_network_for_the_other_game_is_refused():
    network, view, rng = sample("luz"), first_view(dnup), random.Random(0)
    for call in (
        lambda: network.values(view),
        lambda: NeuralBot(network=network)(view, rng),
        lambda: SearchBot(network=network)(view, rng),
        lambda: train("dnup", moves=1, seed=1, start=network),
    ):
        with pytest.raises(dnup.InvalidValueError, match="trained for LUZ, not for dnup"):
            call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Network.shipped("go"), "game must be 'dnup' or 'luz'"),
        (lambda: NeuralBot(network="mine.npz"), r"Network\.load"),
        (lambda: SearchBot(network=0), r"Network\.load"),
        (lambda: sample("luz").values(luz.new_game(3)), "one seat's view"),
        (lambda: sample("luz").values(luz.new_game(3).view(1)), "seat 0's turn"),
        (lambda: train(luz, moves=1, seed=1), "game must be"),
        (lambda: train("luz", moves=0, seed=1), "moves must be"),
        (lambda: train("luz", moves=1, seed=-1), "seed must be"),
        (lambda: train("luz", moves=1, seed=1, rules=dnup.Rules()), "the Rules of LUZ"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        call()


def test_values_are_chances_of_winning_in_the_order_of_the_moves():
    view = position(["7/1 7/3", "2/5", "3/4"], scores=[2, 3, 3]).view(0)
    values = Network.shipped("dnup").values(view)
    assert list(values) == list(view.legal_moves())
    assert values[dnup.parse_move("play 7/1 7/3")] == 1 > 0.2 > values[dnup.Rotate()] >= 0


@both_games
def test_the_bots_play_by_the_network_that_they_are_given(name, game):
    view, own, shipped = first_view(game), sample(name), Network.shipped(name)

    def choice(network):
        return NeuralBot(network=network)(view, random.Random(0))

    def ranking(network):
        return SearchBot(playouts=50, network=network).rank(view, random.Random(0))

    assert choice(None) == choice(shipped) != choice(own)
    assert own.values(view)[choice(own)] > 0.98 * max(own.values(view).values())
    assert ranking(None) == ranking(shipped) != ranking(own)


def test_a_journal_tells_two_networks_apart(tmp_path):
    def run(network):
        bots = [NeuralBot(network=network), HeuristicBot(), HeuristicBot()]
        options = {"games": 3, "seed": 1, "names": ["a", "b", "c"], "journal": tmp_path / "run"}
        return arena.compare(luz.new_game, bots, **options)

    assert run(sample("luz")).wins == run(sample("luz")).wins
    with pytest.raises(dnup.DnupError, match=r"'a' .* has changed, in bot\.network"):
        run(Network.shipped("luz"))


def test_training_repeats_and_goes_on_from_a_start(tmp_path):
    rules = luz.Rules(hand_size=4, highest=3)  # Too few cards for four or five players.
    first = train("luz", moves=600, seed=1, rules=rules)
    assert first == train("luz", moves=600, seed=1, rules=rules)
    assert first != train("luz", moves=600, seed=2, rules=rules)
    first.save(tmp_path / "mine.npz")
    assert Network.load(tmp_path / "mine.npz") == first
    assert train("luz", moves=1, seed=1, start=first).rules == rules

    shipped, view = Network.shipped("luz"), first_view(luz)
    further = train("luz", moves=2000, seed=1, start=shipped)
    assert further != shipped
    assert further.values(view) == pytest.approx(shipped.values(view), abs=0.03)


def test_ctrl_c_loses_no_training(monkeypatch, caplog):
    def one_lesson(lessons, progress):
        yield lessons[0]
        raise KeyboardInterrupt

    shipped = Network.shipped("luz")
    monkeypatch.setattr("dnup.bots._network._with_bar", one_lesson)
    assert train("luz", moves=10**9, seed=1, start=shipped) != shipped
    assert "stopped early" in caplog.text


def test_training_soon_learns_to_bet_on_one_card(capsys):
    rules = luz.Rules(hand_size=1, rounds=1)

    def points(moves):
        bot = NeuralBot(network=train("luz", moves=moves, seed=1, rules=rules, progress=True))
        games = (play(luz.new_game(4, seed=seed, rules=rules), [bot] * 4) for seed in range(50))
        return sum(sum(end.scores) for end in games) / 200

    assert points(100_000) > points(1) + 1.5
    assert "lessons" in capsys.readouterr().err


def test_anothers_weights_with_a_version_are_not_taken_for_ours(tmp_path):
    np.savez(tmp_path / "other.npz", version=3, weights=np.ones(4))
    with pytest.raises(dnup.ParseError, match="not a file that"):
        Network.load(tmp_path / "other.npz")


@pytest.mark.parametrize(("scores", "chance"), [("340,40,80,0", 1), ("40,440,80,0", 0)])
@pytest.mark.parametrize("penalty", [0, 1, 5])
def test_a_lead_that_no_deal_can_make_up_decides_the_values(scores, chance, penalty):
    state = dnup.from_line(
        f"luz round=10 first=0 scores={scores} rounds=10 penalty={penalty} hand_size=4"
        " | R3 R5 Y1 Y5 | R2 R7 G1 G4 | R1 R4 R6 R8 | B1 B2 B3 B4"
    )
    values = Network.shipped("luz").values(state.view(state.to_move)).values()
    assert [*values] == pytest.approx([chance] * 10, abs=0.01)
