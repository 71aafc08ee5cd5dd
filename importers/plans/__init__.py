"""Planned workouts: one module per format, each reading into the same `Workout`."""

import re

from analytics.errors import InputError
from analytics.workouts import Workout
from importers.fit_messages import decode, is_fit
from importers.markup import parse_xml
from importers.plans.erg import is_erg, read_erg
from importers.plans.fit import read_fit_plan
from importers.plans.structure import parse_json, read_structure
from importers.plans.typed import LONGEST_TEXT, read_typed
from importers.plans.typed_layout import without_fence
from importers.plans.zwo import read_zwo
from importers.refusals import in_sentences
from importers.table import text_of

__all__ = ["plan_from_json", "plan_from_text", "read_plan"]

_LARGEST_TEXT_MB = 4
_TYPED = re.compile(r"(?i)\d ?[a-z'’′\"″:%]|warm|open|lap")
_UNKNOWN = "it is not a plan in a known format. Give a ZWO, ERG, MRC, FIT or JSON file, or typed steps."


def read_plan(data: bytes) -> Workout:
    """A plan in any format, told from its content."""
    with in_sentences("plan"):
        return read_fit_plan(decode(data)) if is_fit(data) else _from_text_file(data)


def plan_from_json(value: object) -> Workout:
    with in_sentences("plan"):
        return read_structure(value)


def plan_from_text(text: str) -> Workout:
    with in_sentences("plan"):
        return read_typed(text)


def _from_text_file(data: bytes) -> Workout:
    if len(data) > _LARGEST_TEXT_MB * 2**20:
        raise InputError(f"it is larger than {_LARGEST_TEXT_MB} MB, which no plan is. Check the file.")
    text = without_fence(text_of(data).lstrip("\ufeff").replace("\0", "")).strip()
    if data.strip() and not text:
        raise InputError(_UNKNOWN)
    if text.startswith("<"):
        if (root := parse_xml(data)).tag != "workout_file":
            raise InputError(_UNKNOWN)
        return read_zwo(root)
    if is_erg(text):
        return read_erg(text)
    if text.lstrip("[ \t\r\n").startswith(("{", "]")) or re.search(r'"\w+"\s*:', text):
        return read_structure(parse_json(text))
    if len(text) > LONGEST_TEXT or (text and not _TYPED.search(text)):
        raise InputError(_UNKNOWN)
    return read_typed(text)
