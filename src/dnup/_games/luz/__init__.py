"""LUZ. Its public names are exported by :mod:`dnup.luz`."""
