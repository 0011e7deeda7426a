"""The executable specification: plain models of both games that share no code with the engine."""
