"""Serve tables of dnup and LUZ to browsers."""

import argparse
import contextlib
import ipaddress
import logging
import shlex
import socket
import sys
from pathlib import Path

try:
    import filelock
    import uvicorn

    from .app import create_app
    from .own_bots import add_bot
except ModuleNotFoundError as error:
    sys.exit(f'{error}. In a clone of dnup, install the web extra: pip install ".[web]"')

from .saves import Saves


def main() -> None:
    parser = argparse.ArgumentParser(
        prog=f"python -m {__package__}",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="the port, or 0 for any free one")
    parser.add_argument("--saves", type=Path, default="~/.dnup-tables", help="where games are kept")
    parser.add_argument("--pace", type=float, default=1.0, help="scales every pause; 0 skips them")
    parser.add_argument(
        "--bot",
        action="append",
        default=argparse.SUPPRESS,
        metavar="NAME=BOT",
        help="offer a bot of your own, as my_module:my_bot or 'exec:node bot.js'; repeat for more",
    )
    options = parser.parse_args()
    if not 0 <= options.pace <= 10:
        parser.error("--pace must be from 0 to 10")
    logging.basicConfig(format="%(levelname)s: %(message)s")

    is_ipv6 = ":" in options.host
    try:
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        listener = socket.create_server((options.host, options.port), family=family)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen there; try another --port or --host. {error}")
    try:
        saves = Saves(options.saves.expanduser())
        # Two servers on one folder would write over each other's moves.
        lock = filelock.FileLock(saves.folder / ".lock")
        lock.acquire(blocking=False)
    except filelock.Timeout:
        sys.exit("Another server keeps its games there; stop it, or try another --saves.")
    except OSError as error:
        sys.exit(f"Cannot keep games there; try another folder for --saves. {error}")

    bots = getattr(options, "bot", [])
    try:
        notes = [add_bot(bot) for bot in bots]
    except ValueError as error:
        parser.error(f"--bot: {error}")

    app = create_app(saves, options.pace)
    host = f"[{options.host}]" if is_ipv6 else options.host
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_loopback:
        notes.append("Only this computer can reach it. For other devices, add --host 0.0.0.0.")
    print(f"Open http://{host}:{port}/ to set a table. Ctrl-C stops.")
    print(f"Games are saved in {saves.folder} after every move.", *notes, sep="\n", flush=True)
    config = uvicorn.Config(app, log_level="warning", ws_max_size=2**16)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    again = [f"--host={options.host}", f"--port={port}", f"--saves={saves.folder}"]
    again += [f"--pace={options.pace:g}", *(f"--bot={bot}" for bot in bots)]
    print("Stopped. Every link works again once you run:")
    print(parser.prog, shlex.join(again))


if __name__ == "__main__":
    main()
