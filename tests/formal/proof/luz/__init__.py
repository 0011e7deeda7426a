"""The proof for LUZ."""
