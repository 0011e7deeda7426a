"""A record as lines that people can read and type."""
