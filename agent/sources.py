"""The lines that the model may cite in a turn, by id."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from analytics.lines import Line, for_model, numbered

Prefix = Literal["m", "t"]  # a person's message, a tool's narrative; the brief's are "b"
_STORED = TypeAdapter(dict[str, Line])


@dataclass
class Sources:
    """Message and tool ids go on counting through a conversation, so that none ever means two things."""

    earlier: dict[str, Line]
    counts: dict[str, int]
    new: dict[str, Line] = field(default_factory=dict)

    def add(self, prefix: Prefix, lines: Iterable[Line]) -> str:
        """Returns the lines as the model reads them."""
        added = numbered(lines, prefix, self.counts.get(prefix, 0) + 1)
        self.counts[prefix] = self.counts.get(prefix, 0) + len(added)
        self.new |= added
        return for_model(added)

    def get(self, id_: str) -> Line | None:
        return self.new.get(id_) or self.earlier.get(id_)


def dump_lines(lines: dict[str, Line]) -> dict[str, Any]:
    return dict(_STORED.dump_python(lines, mode="json"))


def load_lines(stored: dict[str, Any]) -> dict[str, Line]:
    return _STORED.validate_python(stored)
