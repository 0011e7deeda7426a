"""``dnup analyze``."""

from argparse import Namespace
from importlib.util import find_spec

from tqdm import tqdm

from dnup._cli.games import outcome
from dnup._cli.narrator import Narrator
from dnup._cli.parts import Styled
from dnup._cli.screen import Screen
from dnup._cli.story import read_story
from dnup._cli.words import print_json
from dnup.bots import analyze

_PLAYOUTS_WITHOUT_KERNEL = 50


def run(options: Namespace) -> None:
    """Mark the moves that were much worse than the search bot's, from the mover's own view."""
    story = read_story(options.file, options.seat)
    usual = None if find_spec("numba") else _PLAYOUTS_WITHOUT_KERNEL
    screen = Screen()
    narrator = Narrator(screen, story.game, story.seats)
    chosen = [
        story.seen(position, turn.seat)
        for position, turn in story.turns()
        if story.seat in (None, turn.seat)
    ]
    reviews = analyze(
        story.record,
        seat=story.seat,
        playouts=options.playouts or usual,
        seed=options.seed,
        threshold=options.threshold / 100,
    )
    marked = []
    progress = tqdm(chosen, unit="move", leave=False, disable=None, ascii=True)
    for view, mistake in zip(progress, reviews, strict=True):
        if not mistake.is_mistake:
            continue
        number, move = mistake.number, mistake.move
        marked.append(
            {
                "number": number,
                "seat": view.seat,
                "move": str(move),
                "value": round(mistake.value, 4),
                "better": str(mistake.best),
                "better_value": round(mistake.best_value, 4),
            }
        )
        if not options.json:
            with tqdm.external_write_mode():
                narrator.position(view)
                name = narrator.names[view.seat]
                better = f"Better: {mistake.best} wins about {mistake.best_value:.0%}."
                screen.show(
                    f"Move {number}, {name}: {move} wins about {mistake.value:.0%} of games.",
                    Styled(better, "bold", has_cards=True),
                )
    if options.json:
        ending = outcome(story.record, story.positions[-1])
        print_json({**ending, "analyzed": len(chosen), "mistakes": marked})
        return
    if marked:
        screen.say()
    screen.say(
        f"Marked {len(marked)} of {len(chosen)} moves as clearly losing "
        f"{options.threshold:g} or more points of winning chance."
    )
