"""The commands for a game at a real table, where a person types in what happens."""
