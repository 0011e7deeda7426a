"""From the outcomes of games to figures, in plain Python. The deal is the unit of evidence."""
