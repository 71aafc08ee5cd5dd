"""Puts the sections together, and gives each line the id by which the model cites it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from analytics.lines import Line, for_model, numbered
from brief.compliance import planned_workouts, recent_compliance
from brief.form import lifting_form
from brief.goal import goal_race, pace_table
from brief.identity import identity
from brief.recent import recent_activities
from brief.section import Section
from brief.strength import strength
from brief.volume import sport_mix, volume_trajectory
from importers.executions import refresh_executions
from store.athlete_file import AthleteFile

# In the order of reading. A function's name is its section's key in the JSON.
SECTIONS: tuple[Callable[[AthleteFile], Section], ...] = (
    identity,
    goal_race,
    pace_table,
    volume_trajectory,
    sport_mix,
    recent_activities,
    recent_compliance,
    planned_workouts,
    strength,
    lifting_form,
)


@dataclass(frozen=True)
class Brief:
    sections: Mapping[str, Section]

    @property
    def lines(self) -> dict[str, Line]:
        """By id. A caveat that several sections raise stands once."""
        every = [each for section in self.sections.values() for each in section.lines]
        return numbered((each for n, each in enumerate(every) if each.item or each not in every[:n]), "b")

    @property
    def text(self) -> str:
        """Exactly what the model gets."""
        return for_model(self.lines)

    def as_json(self) -> dict[str, Any]:
        data = {key: s.data.model_dump(mode="json") if s.data else None for key, s in self.sections.items()}
        return {"text": self.text, **data, "n_of_1_insights": []}


def build_brief(file: AthleteFile) -> Brief:
    refresh_executions(file)  # which can change how an activity is classed
    return Brief({section.__name__: section(file) for section in SECTIONS})
