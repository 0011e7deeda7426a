"""dnup in a pygame window, against two bots: click cards in your hand, and then a move."""

import random
from functools import lru_cache
from io import BytesIO

import pygame

import dnup
from dnup.bots import HeuristicBot
from dnup.render import png, svg

NAMES = ["Ada", "Bo", "Cy"]
Target = int | dnup.Move
"""What a click can hit: a place in the hand, or a move."""


@lru_cache(maxsize=64)
def image(value: dnup.Card | dnup.PublicView) -> pygame.Surface:
    """pygame draws a card's SVG by itself. A table has words too, so it comes as a PNG."""
    data = svg(value).encode() if isinstance(value, dnup.Card) else png(value, NAMES)
    return pygame.image.load(BytesIO(data))


def cards_of(move: dnup.Move) -> list[dnup.Card]:
    match move:
        case dnup.Play(cards):
            return sorted(cards)
        case dnup.Add(card):
            return [card]
    return []


def draw(screen: pygame.Surface, view: dnup.View, picked: set[int]) -> dict[Target, pygame.Rect]:
    """Draw the table, the hand and the moves of the picked cards, and return where they are."""
    screen.fill("#34475a")
    top = screen.blit(image(view.public_view()), (10, 10)).bottom + 25
    places: dict[Target, pygame.Rect] = {}
    step = min(86, 696 // max(len(view.hand) - 1, 1))
    for index, card in enumerate(view.hand):
        places[index] = screen.blit(image(card), (10 + step * index, top - 15 * (index in picked)))
    font, left = pygame.font.Font(None, 28), 10
    for move in view.legal_moves():
        if cards_of(move) == sorted(view.hand[index] for index in picked):
            label = font.render(f"  {move.describe(NAMES)}  ", True, "white", "#0f6b62")
            places[move] = screen.blit(label, (left, top + 140))
            left = places[move].right + 10
    pygame.display.flip()
    return places


def play(state: dnup.State) -> dnup.State:
    """Play in seat 0 until the window is closed."""
    pygame.init()
    screen = pygame.display.set_mode((800, 680))
    bot, rng = HeuristicBot(), random.Random()
    picked: set[int] = set()
    while True:
        while not state.is_over and state.to_move != 0:
            state = state.apply(bot(state.view(state.to_move), rng))
        places = draw(screen, state.view(0), picked)
        event = pygame.event.wait()
        if event.type == pygame.QUIT:
            return state
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            hits = [target for target, place in places.items() if place.collidepoint(event.pos)]
            for hit in hits[-1:]:  # Where cards overlap, the last is on top.
                if isinstance(hit, int):
                    picked ^= {hit}
                else:
                    state, picked = state.apply(hit), set()


if __name__ == "__main__":
    play(dnup.new_game(players=3))
