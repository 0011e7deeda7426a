"""Records of every game, their text form, and JSON for all values. The forms load on first use."""
