"""Sentences that the catalogues do not have yet."""


def english(message: str, /, **values: object) -> str:
    """Put the values in a message's placeholders."""
    return message.format_map(values)
