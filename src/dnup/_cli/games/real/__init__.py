"""Each game's questions, for typing it in from a real table."""
