"""The pictures in the README and the manual. ``python -m tests.render.pictures`` redraws them."""

import dnup
from dnup import luz
from dnup.render import svg
from tests.helpers import ROOT, after, position

NAMES = ["Ada", "Bo", "Cy", "Di"]


def dnup_view():
    state = position(
        [
            "1/7 2/9 4/8 5/1 7/3 7/5 8/2 10/2",
            "9/1 6/2 3/4 2/5 4/6",
            "6/1 8/5 3/9 5/4",
            "7/1 4/2 1/8",
        ],
        table={(1, 0): "8/3", (2, 0): "6/3 6/7", (3, 0): "3/4 3/5 3/6"},
        known=["", "9/1", "6/1 8/5", ""],
        scores=[2, 1, 0, 0],
        round=2,
    )
    assert dnup.parse_move("play 7/3 7/5") in state.legal_moves()
    return state.view(0)


def luz_view():
    state = after(luz.new_game(players=4, seed=11, first=1), "bet 3", "bet 2+", "bet 1", "bet 3+")
    while len(state.played) < 7 or state.to_move != 0 or len(state.trick) < 2:
        state = state.apply(state.legal_moves()[-1])
    return state.view(0)


def pictures():
    """Return each picture's text by its path."""
    views = {"dnup": dnup_view(), "luz": luz_view()}
    folder = ROOT / "docs" / "_static"
    return {folder / f"{game}-view.svg": svg(view, NAMES) for game, view in views.items()}


if __name__ == "__main__":
    for path, picture in pictures().items():
        path.write_text(picture, encoding="ascii", newline="\n")
