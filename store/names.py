"""Names and other text that users choose."""

import re
import unicodedata

from analytics.errors import InputError

NAME_LIMIT = 80


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= NAME_LIMIT or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise InputError(f"A name needs 1 to {NAME_LIMIT} printable characters.")
    return name


def storable(text: str) -> str:
    """Neither database can hold a lone surrogate, and PostgreSQL cannot hold NUL."""
    return re.sub(r"[\x00\ud800-\udfff]", "", text)


def handle_of(name: str) -> str:
    """What makes two spellings the same name."""
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()
