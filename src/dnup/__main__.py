"""``python -m dnup`` is the ``dnup`` command."""

from dnup._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
