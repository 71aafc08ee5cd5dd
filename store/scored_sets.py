"""One athlete's scored sets."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from sqlmodel import Session, col, select

from analytics.form.scores import AssessmentInput
from analytics.periods import Period
from store.athlete_file import AthleteFile
from store.tables import ScoredSet


@dataclass(frozen=True)
class NumberedSet:
    """`number` counts from 1 within its day and exercise."""

    row: ScoredSet
    number: int

    @cached_property
    def assessment(self) -> AssessmentInput:
        return AssessmentInput.model_validate(self.row.assessment)

    @property
    def session(self) -> tuple[date, int]:
        return self.row.day, self.row.exercise_id


def add_scored_set(
    file: AthleteFile, assessment: AssessmentInput, weight_kg: float | None = None
) -> NumberedSet:
    row = ScoredSet(
        athlete_id=file.athlete.id,
        day=file.today,
        exercise_id=assessment.exercise_id,
        weight_kg=weight_kg,
        assessment=assessment.model_dump(mode="json"),
    )
    with file.editing() as session:
        session.add(row)
    return next(each for each in scored_sets(file, Period(row.day, row.day)) if each.row.id == row.id)


def scored_sets(file: AthleteFile, period: Period | None = None) -> list[NumberedSet]:
    """Oldest first, up to today."""
    query = select(ScoredSet).where(ScoredSet.athlete_id == file.athlete.id, ScoredSet.day <= file.today)
    if period:
        query = query.where(col(ScoredSet.day).between(period.start, period.end))
    with file.db.session() as session:
        rows = session.exec(query.order_by(col(ScoredSet.day), col(ScoredSet.posted_at))).all()
    counts: Counter[tuple[date, int]] = Counter()
    numbered = []
    for row in rows:
        counts[row.day, row.exercise_id] += 1
        numbered.append(NumberedSet(row, counts[row.day, row.exercise_id]))
    return numbered


def was_posted(session: Session, athlete_id: str, at: datetime) -> bool:
    query = select(ScoredSet.id).where(ScoredSet.athlete_id == athlete_id, ScoredSet.posted_at == at)
    return session.exec(query).first() is not None
