"""Filling in the sentences of these commands."""


def tr(message: str, /, **values: object) -> str:
    """Put the values in a message's placeholders."""
    return message.format_map(values)
