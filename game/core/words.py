"""Marking English that is shown, and translated, by a layer above."""


def N_(text: str) -> str:
    """Marks a text that is translated later, where it is shown."""
    return text
