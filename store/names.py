"""Names that users choose."""

import unicodedata

from analytics.errors import InputError

NAME_LIMIT = 80


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= NAME_LIMIT or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise InputError(f"A name needs 1 to {NAME_LIMIT} printable characters.")
    return name


def handle_of(name: str) -> str:
    """What makes two spellings the same name."""
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()
