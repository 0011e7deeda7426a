"""A proof by induction, on the engines' own source, that the invariants hold of full-size games.

``source`` runs an engine on the symbols of ``terms``, and ``paths`` takes every way through it.
Each game has three modules: ``rules`` says what is claimed, ``engine`` proves it of a deal and of
a move with contracts in place of some helpers, and ``helpers`` proves those contracts.

The claims follow one arbitrary card and only count the rest, so no deck or hand size is fixed.
What holds of an arbitrary card holds of each.
"""
