"""A part of the brief: lines for the model, and the same facts as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from analytics.lines import Line


@dataclass(frozen=True)
class Section:
    """`data` is None where the section does not apply."""

    lines: Sequence[Line]
    data: BaseModel | None
