"""Every frame that a seat or a spectator is sent, read for what it must not know."""

import json
import re
from random import Random

import pytest

import dnup
from dnup import luz
from tests.web.support import NAMES, deal_with

pytestmark = pytest.mark.full

RESULT = {"is_over", "cut_short", "winner", "ranking"}
UPDATE = RESULT | {"type", "turn", "events", "view", "labels", "prizes"}
GAME = {"game", "title", "rules", "deck_size"}
FIELDS = {
    "update": UPDATE,
    "welcome": UPDATE | GAME | {"seats", "seat", "pace", "follows", "asked_by"},
    "hint": {"type", "move", "label", "chance"},
    "refused": {"type", "reason", "text", "request"},
}
CARD = r"\b\d+/\d+\b|\b[RYGBP]\d+\b"


def cards_in(data):
    """Return every card named in some data or text; a dnup card counts either way up."""
    return {frozenset(card.split("/")) for card in re.findall(CARD, json.dumps(data))}


def hands_in_sight(state, seat):
    if seat is None:
        return []
    return [h for s, h in enumerate(state.hands) if (s == seat) == isinstance(state, dnup.State)]


@pytest.mark.parametrize(("game", "illegal"), [("dnup", "play 9/10"), ("luz", "play red[10]")])
def test_no_frame_of_a_whole_game_holds_a_secret(server, game, illegal):
    table = server.set_table(game, [None, None, "heuristic"])
    clients = [(seat, server.join(table, seat)) for seat in (0, 1, None)]
    watcher = clients[-1][1]
    while not watcher.latest["view"]["is_over"]:
        turn, seat = watcher.latest["turn"], watcher.latest["view"]["to_move"]
        if seat != 2:
            mover = clients[seat][1]
            mover.wait_for(lambda message, turn=turn: message["turn"] == turn)
            assert mover.move(illegal)["type"] == "refused"
            mover.move(mover.ask(type="hint", turn=turn)["move"])
        if turn == 20:
            clients += [(seat, server.join(table, seat)) for seat in (0, None)]
        watcher.receive()

    record = server.record(table)
    states = list(record.states())
    steps = [state.step(move)[1] for state, move in zip(states, record.moves, strict=False)]
    shown = [cards_in([*map(dnup.to_data, step)]) for step in steps]
    secrets = [*table["tokens"][:2], table["key"], str(record.state.seed), "seed", "deals"]
    for seat, client in clients:
        client.wait_for(lambda message: message["view"]["is_over"])
        for frame in client.frames:
            assert not [secret for secret in secrets if secret in frame]
            message = json.loads(frame)
            assert set(message) == FIELDS[message["type"]]
            if "view" in message:
                turn = message["turn"]
                state = states[turn]
                view = state.public_view() if seat is None else state.view(seat)
                assert message["view"] == dnup.to_data(view)
                since = 0 if message["type"] == "welcome" else turn - 1
                assert message.pop("events") == [
                    dnup.to_data(event) | {"text": event.describe(NAMES)}
                    for step in steps[since:turn]
                    for event in step
                ]
                message["view"].pop("rules", None)  # It lists the whole deck.

            # The same again without trusting views: any card named has been in this seat's sight.
            this_round = [shown[i] for i in range(turn) if states[i].round == state.round]
            hands = [list(map(str, hand)) for hand in hands_in_sight(state, seat)]
            assert cards_in(message) <= cards_in([hands, illegal]).union(*this_round)


@pytest.mark.parametrize(("game", "opening"), [(dnup, "rotate"), (luz, "bet 3")])
def test_deals_that_differ_only_in_secret_send_the_same_bytes(server, monkeypatch, game, opening):
    key = game.__name__.rpartition(".")[2]
    start = game.new_game(3, seed=1)
    seat = start.to_move
    twin = game.new_game(3, seed=2, deals=[start.view(seat).sample(Random(0)).hands])
    assert twin.hands != start.hands

    frames = []
    for state in (start, twin):
        deal_with(monkeypatch, key, lambda players, rules, state=state: state)
        table = server.set_table(key, [None] * 3)
        player, spectator = server.join(table, seat), server.join(table)
        player.ask(type="hint", turn=0)
        assert player.move(opening)["turn"] == spectator.receive()["turn"] == 1
        frames.append(player.frames + spectator.frames)
    assert frames[0] == frames[1]
