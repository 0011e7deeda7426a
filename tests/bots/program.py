"""A program that plays its first legal move, and misbehaves as its first argument says.

It starts to do so at its second move. In the folder that its second argument names, it notes the
processes that it consists of and all that it is sent.
"""

import json
import os
import signal
import sys
import time

way, folder = sys.argv[1:]


def note():
    open(f"{folder}/{os.getpid()}.pid", "w").close()


def say(**message):
    blank = ""
    if way == "prints empty lines":
        with open(f"{folder}/blank", newline="") as file:
            blank = file.read()
    print(blank + json.dumps(message), end="\n" + blank, flush=True)


def hang():
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, signal.SIG_IGN)
    open(f"{folder}/{os.getpid()}.hanging", "w").close()
    time.sleep(120)  # Not for ever, in case a test fails.
    os._exit(0)


def breed():
    """Leave a child, a grandchild, and an orphan in a session of its own, all on our streams."""
    for is_daemon in False, True:
        if not os.fork():
            if is_daemon:
                os.setsid()
            if os.fork() and is_daemon:
                os._exit(0)
            note()
            hang()
    while sum(name.endswith(".hanging") for name in os.listdir(folder)) < 3:
        time.sleep(0.005)


def flood(stream, text):
    while True:
        stream.write(text * 10_000)


def misbehave(id, move):
    match way.removeprefix("breeds and "):
        case "hangs":
            hang()
        case "dies":
            sys.exit(3)
        case "crashes":
            os.kill(os.getpid(), signal.SIGKILL)
        case "closes its output":
            os.close(1)
            hang()
        case "floods its output":
            flood(sys.stdout, "noise\n")
        case "floods empty lines":
            flood(sys.stdout, "\n")
        case "floods its log":
            flood(sys.stderr, "last words\n")
        case "sends an endless line":
            flood(sys.stdout, "x")
        case "prints a stray line":
            print("thinking \x1b[2J")
        case "prints bytes":
            os.write(1, b"\xff\xfe\n")
        case "nests":
            print("[" * 60_000)
        case "repeats an answer":
            say(type="move", id=id - 1, move=move)
        case "omits the move":
            say(type="move", id=id)
        case "sends no move":
            say(type="move", id=id, move="dance")
        case "cheats":
            return {"type": "take", "seat": 4}
        case "logs much":
            sys.stderr.write("x" * 1_000_000)
        case "answers late":
            while not os.path.exists(f"{folder}/go"):
                time.sleep(0.005)
    return move


note()
print("last words \x1b[2J", file=sys.stderr, flush=True)
if way.startswith("breeds"):
    breed()
if way == "never starts":
    hang()
if way == "never reads":
    say(type="ready")
    hang()
with open(f"{folder}/{os.getpid()}.sent", "wb", buffering=0) as sent:
    for line in sys.stdin.buffer:
        sent.write(line)
        match json.loads(line):
            case {"type": "start"}:
                say(type="ready")
            case {"type": "choose", "id": id, "view": view, "seconds": seconds}:
                if way == "uses its time":
                    time.sleep(seconds)
                move = view["legal_moves"][0]
                if way == "writes notation":
                    move = "rotate"
                if way == "ignores the seed":
                    move = max(view["legal_moves"], key=lambda _: os.urandom(4))
                say(type="move", id=id, move=misbehave(id, move) if id > 1 else move, more=1)
            case {"type": "end"} if way == "exits at end":
                break
            case {"type": "end"} if way == "answers end":
                say(type="bye")
            case {"type": "unknown"} if way == "knows all types":
                sys.exit("what is that?")
if way == "lingers":
    hang()
if way.startswith("saves"):
    time.sleep(60 if way == "saves after a minute" else 0.05)
    open(f"{folder}/saved", "w").close()
