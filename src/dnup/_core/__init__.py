"""What both games share: protocols, errors, checks and seeded dealing."""
