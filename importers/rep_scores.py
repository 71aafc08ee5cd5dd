"""A file of one set's scores: JSON, or a table with a row per rep and a column per criterion."""

import json
import math
import re
from typing import Any

from analytics.errors import InputError
from analytics.form.scores import AssessmentInput
from importers.cells import Numbers
from importers.refusals import in_sentences
from importers.table import Row, Table, find_table, text_of

_UNSTATED = {"exercise_id": 0, "exercise_name": "", "recognition_confidence": 1}
_REP = ["rep", "reps", "rep number", "rep no", "repetition"]
_SUMMARIES = ["avg", "average", "mean", "overall", "total", "notes", "note", ""]
_UNKNOWN = (
    "it is neither JSON nor a table with a column named rep. Give a row per rep, and a column per criterion."
)


def read_scores(data: bytes, exercise: str | None = None) -> AssessmentInput:
    """`exercise` overrides the one that the file names. Scores that people gave are taken as sure."""
    with in_sentences("file of scores"):
        text = text_of(data).strip()
        stated = _from_json(text) if text.startswith(("{", "[")) else {"rep_scores": _from_table(text)}
        if not (exercise or stated.get("exercise_name") or stated.get("exercise_id")):
            raise InputError("it names no exercise. Name it with --exercise.")
        named = {"exercise_id": 0, "exercise_name": exercise} if exercise else {}
        return AssessmentInput.model_validate(_UNSTATED | stated | named)


def _from_json(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        raise InputError(f"its JSON is broken ({error}). Correct it.") from None
    return value if isinstance(value, dict) else {"rep_scores": value}


def _from_table(text: str) -> list[dict[str, Any]]:
    table = find_table(text, lambda header: len(header) > 1 and bool(Table(header, []).columns(_REP)))
    if table is None:
        raise InputError(_UNKNOWN)
    rep, ignored = table.columns(_REP)[0], table.columns(_REP + _SUMMARIES)
    # A row or column without a single number is a remark, a unit or a rule.
    rows = [row for row in table.rows if _has_number(row.cells)]
    criteria = {
        column: name
        for column, name in enumerate(table.headings)
        if column not in ignored and _has_number([row[column] for row in rows])
    }
    if len(set(criteria.values())) < len(criteria):
        raise InputError("two of its columns have the same name. Give each criterion once.")
    numbers = Numbers.like(row[column] for row in rows for column in criteria)
    return [_rep(row, rep, criteria, numbers, len(table.header)) for row in rows]


def _rep(row: Row, rep: int, criteria: dict[int, str], numbers: Numbers, width: int) -> dict[str, Any]:
    if any(row.cells[width:]):
        raise InputError(f"{row.place} has more cells than the header. Write decimals with a point.")
    # In other tables NaN means missing. Here it means that the scoring failed, and is refused.
    scores = {
        name: math.nan if row[column].lower() == "nan" else numbers.read(row[column], f"{row.place}: {name}")
        for column, name in criteria.items()
    }
    return {"rep_number": numbers.read(row[rep], f"{row.place}: the rep"), "scores": scores}


def _has_number(cells: list[str]) -> bool:
    return any(re.match(r"(?i)[-+.,]?\d|nan$", cell) for cell in cells)
