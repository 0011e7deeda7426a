"""``dnup demo`` and ``dnup play``: people and bots at a table that the command deals."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Any, cast

import dnup
from dnup._cli import arguments, players
from dnup._cli.arguments import CommandError, NewSubcommand, UsageError, add_shared, number
from dnup._cli.games import GAMES, game_of, outcome
from dnup._cli.games.base import Record, State, Step, View, steps_of
from dnup._cli.narrator import Narrator, open_screen
from dnup._cli.players import YOU, Seat
from dnup._cli.prompt import Command, Prompt
from dnup._cli.saving import load_resumed, with_notes
from dnup._cli.words import command_for, tr
from dnup.bots import Host, SearchBot, SeatError

MOST_BOT_MOVES = 10_000
"""In a row. Nothing in the rules of dnup makes a game end."""

_DEMO_PLAYERS, _USUAL_PLAYERS = 3, 4
_PACE = 0.7
_HINTER = SearchBot(seconds=1)


def declare(new: NewSubcommand) -> None:
    demo = new("demo", _demo, "learn a game, then play or watch it", "luz")
    example = "luz --people Ada Bo --bots search --players 4"
    play = new("play", _play, "play against bots, or share a keyboard", example)
    for command in demo, play:
        arguments.add_game(command)
        meaning = f"the wait before a bot's move (default: {_PACE} in a terminal)"
        command.add_argument("--delay", type=number(float, 0, 60), metavar="SECONDS", help=meaning)
        add_shared(command, "--seed", "--language")
    add = play.add_argument
    add("--people", nargs="*", metavar="NAME", help="who sits at the keyboard (default: you)")
    meaning = f"who fills the other seats, in turn (default: heuristic). {players.BOTS_HELP}"
    add("--bots", nargs="+", metavar="BOT", help=meaning)
    meaning = "the number of seats (default: one for each person and bot, or 4 with no --bots)"
    add("--players", type=int, metavar="N", help=meaning)
    add("--save", type=Path, metavar="FILE", help="save to this new file after every move")
    add("--position", metavar="LINE", help="start from this position, as the seat to move")
    add_shared(play, "--resume", "--json")


def _demo(options: Namespace) -> None:
    """Offer a game and a seat in it. With no terminal, let bots play at once."""
    screen = open_screen()
    asks = screen.is_interactive
    games = {key: (key, game.pitch()) for key, game in GAMES.items()}
    roles = {
        "play": (tr("play"), tr("take a seat against two bots")),
        "watch": (tr("watch"), tr("see three bots play, with open hands")),
    }
    try:
        key = options.game or (_choose(tr("Which game?"), games) if asks else None)
        game = arguments.chosen_game(key, ())
        chosen = arguments.rules_in(game, options, _DEMO_PLAYERS)
        Narrator(game, ()).rules(_DEMO_PLAYERS, chosen)
        plays = asks and _choose(tr("Play or watch?"), roles) == "play"
    except EOFError:
        screen.say()
        return
    seats = players.new_seats([YOU] if plays else [], None, _DEMO_PLAYERS)
    record = dnup.Record(game.engine.new_game(_DEMO_PLAYERS, seed=options.seed, rules=chosen))
    delay = options.delay if asks else options.delay or 0
    Session(Match(record, seats, options.seed), delay).run()


def _choose(question: str, choices: Mapping[str, tuple[str, str]]) -> str:
    """Return the key that is typed, by its number or by its own or its label's first letters."""
    screen, width = open_screen(), max(5, *(len(label) for label, _ in choices.values())) + 2
    screen.say()
    for n, (label, meaning) in enumerate(choices.values(), 1):
        screen.say(f"  {n}) {label:{width}}{meaning}")
    while True:
        answer = screen.ask(f"{question} [1]").lower()
        if command_for(answer) == "quit":
            raise EOFError
        for n, (choice, (label, _)) in enumerate(choices.items(), 1):
            if answer == str(n) or choice.startswith(answer) or label.startswith(answer):
                return choice
        screen.say(tr("Type 1, 2 or quit."), "yellow")


def _play(options: Namespace) -> None:
    with redirect_stdout(sys.stderr if options.json else sys.stdout):
        record, seats = _resumed(options) if options.resume else _new(options)
        session = Session(Match(record, seats, options.seed), options.delay)
        if record.awaits_deal:  # That file is of a real table, where nobody held these cards.
            said = tr(
                "{path} has no deal for round {round}, so the command deals it, and saves to a new "
                "file.",
                path=options.resume,
                round=record.state.round,
            )
            session.screen.say(said)
        elif options.resume:
            # Seating the players is no reason to write to the file, unless the bots are new.
            session.file.resume(record if options.bots else session.saved, options.resume)
        if options.save:
            session.file.save_as(session.saved, options.save)
        session.run()
    if options.json:
        file = session.file.path and str(session.file.path)
        arguments.print_json({**outcome(session.saved), "file": file})


def _new(options: Namespace) -> tuple[Record, list[Seat]]:
    people = [YOU] if options.people is None else options.people
    if options.position is not None:
        game, start = arguments.position_in(options)
        arguments.check_settled(game, options, "position", "players")
        if not isinstance(start, dnup.GameState):
            raise UsageError("that line is a view, which lacks some cards: 'dnup analyze' takes it")
        seats = players.new_seats(people, options.bots, start.players)
        return dnup.Record(start), seats[-start.to_move :] + seats[: -start.to_move]
    game = arguments.chosen_game(options.game, [*people, *(options.bots or ())])
    if (count := options.players) is None:
        least = game.engine.seats[0] if options.bots else _USUAL_PLAYERS
        count = max(least, len(people) + len(options.bots or ()))
    chosen = arguments.rules_in(game, options, count)
    start = game.engine.new_game(count, seed=options.seed, rules=chosen)
    return dnup.Record(start), players.new_seats(people, options.bots, count)


def _resumed(options: Namespace) -> tuple[Record, list[Seat]]:
    record: Record = load_resumed(options.resume, "play")
    settled = "people", "players", "seed", "position"
    arguments.check_settled(game_of(record), options, "resume", *settled)
    return record, players.resumed_seats(record, options.bots)


class Match:
    """A record and the bots that play in it. Nothing here prints or reads."""

    def __init__(self, record: Record, seats: Sequence[Seat], seed: int | None) -> None:
        self.record = _dealt(record._renamed(map(str, seats)))
        self.seats, self.log = seats, steps_of(self.record)
        self.people = [index for index, seat in enumerate(seats) if not seat.bot]
        game = game_of(record).engine.name
        self._bots = [players.load_bot(seat.bot, game) if seat.bot else None for seat in seats]
        self._rngs = [_rng_for(index, seed) for index in range(len(seats))]
        self._hosting = ExitStack()

    @contextmanager
    def hosted(self) -> Iterator[None]:
        """Seat the bots for a block, whose end lets them go and names any that failed."""
        try:
            with self._hosting:
                self._seat_bots(self.log)
                yield
        except SeatError as error:
            bot, cause = self.seats[error.seat].bot, error.__cause__ or error
            if error.stage == "check":
                raise CommandError(f"the bot {bot} made an illegal move: {cause}") from None
            raise CommandError(f"the bot {bot} failed: {players.failure_of(cause)}") from cause

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def view(self) -> View:
        return self.state.view(self.state.to_move)

    def make(self, move: object) -> None:
        """Make a move for the seat whose turn it is, and tell the bots that listen."""
        record, events = self.record.step(move)
        self.log.append(Step(self.state, move, events))
        self.record = _dealt(record)
        self._host.tell(events)

    def let_bot_move(self) -> None:
        self.make(self._host.choose(self.view))

    def since(self, seat: int) -> list[Step]:
        """Return the steps after a seat's last move, or all of them if it has made none."""
        return [*takewhile(lambda step: step.before.to_move != seat, reversed(self.log))][::-1]

    def undo(self) -> object:
        """Go back to the last choice of the seat to move and return it, if it has made one."""
        if (kept := len(self.log) - len(self.since(self.state.to_move)) - 1) < 0:
            return None
        move, record = self.log[kept].move, self.record
        while len(record.moves) > kept:
            record = record.undo()
        self._seat_bots(self.log[:kept])
        self.record, self.log = with_notes(record, self.record.notes), self.log[:kept]
        return move

    def _seat_bots(self, log: Sequence[Step]) -> None:
        """Tell a game to fresh bots, so that none remembers a move that was taken back."""
        self._hosting.close()
        self._host = self._hosting.enter_context(Host(self._bots, rngs=self._rngs))
        for step in log:
            self._host.tell(step.events)


def _dealt(record: Record) -> Record:
    """Return a record whose round is dealt: at this table, the command is the dealer."""
    state: Any = record.state
    return cast("Any", record).with_deal(state.hands) if record.awaits_deal else record


def _rng_for(seat: int, seed: int | None) -> Random:
    """Return a bot's own generator. Its seed can be read back from it, so that is a hash."""
    return Random(None if seed is None else sha256(f"bot:{seat}:{seed}".encode()).digest())


class Session(Prompt):
    """Plays a match on a screen, and shows each person only what they may see."""

    def __init__(self, match: Match, delay: float | None) -> None:
        super().__init__(game_of(match.record), [it.name for it in match.seats], "game")
        self._match, screen = match, self.screen
        self._delay = delay if delay is not None else _PACE if screen.is_terminal else 0
        self._is_shared = len(match.people) > 1 and (screen.has_keyboard or screen.is_terminal)
        self._ran_its_course = False
        self._looking: int | None = None
        """Whose secrets are on a shared screen."""

    @property
    def saved(self) -> Record:
        return self._match.record

    def run(self) -> None:
        with self._match.hosted():
            super().run()

    def talk(self) -> None:
        match, screen, seats = self._match, self.screen, [*self._match.seats]
        if (you := self.narrator.you) is not None:
            seats[you] = seats[you]._replace(name=tr("you"))
        screen.say()
        screen.say(tr("At the table: {players}.", players=", ".join(map(str, seats))))
        bot_moves = 0
        while not match.record.is_over:
            if match.state.to_move in match.people:
                self._persons_turn()
                bot_moves = 0
            elif bot_moves < MOST_BOT_MOVES:
                self._bots_turn()
                bot_moves += 1
            else:
                words = tr(
                    "The bots made {moves:,} moves in a row, so the game is cut short.",
                    moves=bot_moves,
                )
                screen.say(words)
                return
            if self.file.path:
                self.autosave()
        self._hide_secrets()
        self.narrator.standing(match.record, match.state)
        is_asked = match.people and screen.is_interactive and not self.file.path
        if is_asked and screen.confirms(tr("Save this game, to replay or analyze it? [y/N]")):
            self.file.save(match.record)
        self._ran_its_course = True

    def commands(self) -> list[Command]:
        answers = (
            (tr("a number"), tr("make the move with that number")),
            (tr("a move"), self.game.examples()),
        )
        show_all = partial(self._show, in_full=True)
        state: Any = self._match.state
        teach = partial(self.narrator.rules, state.players, state.rules)
        return [
            Command("hint", tr("ask the search bot, which sees only what you see"), self._hint),
            Command("undo", tr("go back to your last choice"), self._undo),
            Command("moves", tr("show the table again, and every legal move"), show_all),
            Command("position", tr("write what you see on one line, to share"), self._position),
            Command(
                "save", tr("save now, and after every move from now on"), self.save, tr("[FILE]")
            ),
            Command("rules", tr("show the rules"), teach),
            Command("resign", tr("give up, which ends the game for all"), self._resign),
            Command("help", "", partial(self.help, *answers)),
        ]

    def saved_to(self, path: Path) -> str:
        return tr("Saved to {path}.", path=path)

    def is_worth_keeping(self) -> bool:
        return bool(self.file.path or (self._match.people and not self._ran_its_course))

    def clear_up(self) -> None:
        self._hide_secrets()
        if not self._ran_its_course:
            self.screen.say()

    def farewell(self, file: str | None) -> None:
        if file and self._match.record.is_over:
            self.screen.command(tr("The game is saved. To look for better moves:"), "analyze", file)
        elif file:
            resume = ["play", "--resume", file, *players.bots_option(self._match.seats)]
            self.screen.command(tr("The game is saved. To go on with it:"), *resume)

    def _bots_turn(self) -> None:
        match = self._match
        if not match.people and self._is_time_to_look():
            self.narrator.position(match.state)
        time.sleep(self._delay)
        match.let_bot_move()
        self.narrator.events(match.log[-1].events)

    def _is_time_to_look(self) -> bool:
        """Show a watcher each new deal, and in a terminal each time round the table."""
        log, seats = self._match.log, len(self._match.seats)
        is_dealt = not log or isinstance(log[-1].events[-1], dnup.RoundStarted)
        return is_dealt or (self.screen.is_terminal and len(log) % seats == 0)

    def _persons_turn(self) -> None:
        """Take lines until one makes a move or takes one back."""
        match, record, seat = self._match, self._match.record, self._match.state.to_move
        if self._is_shared and self._looking != seat:
            self._hand_over(seat)
        self._show()
        if len(match.since(seat)) == len(match.log):
            tip = tr("Type a number or a move, or hint, undo, save, rules, help or quit.")
            self.screen.say(tip, "dim")
        name = self.narrator.names[seat]
        prompt = tr("Your move>") if seat == self.narrator.you else tr("{name}'s move>", name=name)
        while match.record is record:
            if (line := self.screen.ask(prompt)) and not self.obey(line):
                self._move(line)

    def _hand_over(self, seat: int) -> None:
        """Show only what all may know, until the next person is alone with the screen."""
        self._hide_secrets()
        name = self.narrator.names[seat]
        self.narrator.position(self._match.state.public_view())
        if seat == self.narrator.you:
            prompt = tr("Take the keyboard. Others, look away. Press Enter.")
        else:
            prompt = tr("Pass the keyboard to {name}. Others, look away. Press Enter.", name=name)
        if command_for(self.screen.ask(prompt)) == "quit":
            raise EOFError
        self._looking = seat
        self.screen.wipe()
        for step in self._match.since(seat):
            self.narrator.events(step.events)

    def _hide_secrets(self) -> None:
        if self._looking is not None:
            self._looking = None
            self.screen.wipe()

    def _show(self, *, in_full: bool = False) -> None:
        self.narrator.position(view := self._match.view)
        self.screen.show(*self.game.menu(view, self.narrator.move, in_full=in_full))

    def _move(self, answer: str) -> None:
        match, view = self._match, self._match.view
        try:
            move = self.game.read_move(view, answer, self.narrator.names, self.narrator.move)
        except dnup.IllegalMoveError as error:
            self.warn(tr("Not allowed. {cause}", cause=self.narrator.sentence(error)))
        except dnup.InvalidValueError as error:
            self.warn(tr("Not understood: {cause}.", cause=self.narrator.cause(error)))
        else:
            match.make(move)
            if match.state.to_move != view.seat or match.state.is_over:
                self._hide_secrets()
            self.screen.say()
            self.narrator.events(match.log[-1].events)

    def _undo(self) -> None:
        if (move := self._match.undo()) is None:
            self.warn(tr("You have made no move to undo."))
        else:
            words = self.narrator.move(move)
            self.screen.show(tr("Took back {move}, and all that followed.", move=words))

    def _hint(self) -> None:
        keys = {move: key for key, move in self.game.numbered(self._match.view).items()}
        liked = _HINTER.rank(self._match.view, Random())[:3]
        self.screen.show(self.narrator.advice(liked).with_keys(keys[each.move] for each in liked))

    def _position(self) -> None:
        self.screen.line(dnup.to_line(cast("Any", self._match.view)))

    def _resign(self) -> None:
        match, screen = self._match, self.screen
        if not screen.is_interactive or screen.confirms(tr("Resign, and end the game? [y/N]")):
            match.record = match.record.end("resigned", seat=match.state.to_move)
