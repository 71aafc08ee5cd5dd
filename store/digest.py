"""A short name for a set of inputs, by which a stored result is known to be current."""

import hashlib

from pydantic_core import to_json


def digest(*inputs: object) -> str:
    return hashlib.sha256(to_json(inputs)).hexdigest()[:32]
