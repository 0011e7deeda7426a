"""The text form.

``lines`` splits a text, ``sorter`` says what kind each line is and files it in an ``outline``, and
``reader`` makes a document of that, with ``sheets`` for a score sheet's rounds. ``writer`` goes
the other way, and ``forms`` has what differs between the games.
"""
