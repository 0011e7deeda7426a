"""Play LUZ by the odds, and show what seat 0 can work out: ``python examples/luz_odds.py``."""

from dnup import luz


def expected_value(view: luz.View, play: luz.Play) -> float:
    odds = view.odds(play.color, play.position)
    return float(sum(value * share for value, share in odds.items()))


def choose(view: luz.View) -> luz.Move:
    """Bet a trick for each trump; play high until the bet is made, and then low."""
    bet = view.bets[view.seat]
    if bet is None:
        return luz.Bet(view.colors[view.seat].count(luz.Color.YELLOW), safety=True)
    plays = [move for move in view.legal_moves() if isinstance(move, luz.Play)]
    plays.sort(key=lambda play: expected_value(view, play))
    return plays[-1] if view.tricks_won[view.seat] < bet.tricks else plays[0]


def show_odds(view: luz.View) -> None:
    print(view)
    for card in view.hand:
        odds = view.odds(card.color, card.position)
        shares = ", ".join(f"{value}: {float(share):.0%}" for value, share in odds.items())
        print(f"  {card.color}[{card.position}] is {shares}")
    print()


def main() -> None:
    state = luz.new_game(players=4)
    while not state.is_over:
        view = state.view(state.to_move)
        if (view.round, view.seat) == (1, 0) and sum(view.tricks_won) == 5:
            show_odds(view)
        state, events = state.step(choose(view))
        for event in events:
            if isinstance(event, luz.RoundEnded | luz.GameEnded):
                print(event)


if __name__ == "__main__":
    main()
