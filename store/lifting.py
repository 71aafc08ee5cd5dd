"""One athlete's lifting log."""

from collections.abc import Iterable, Sequence
from datetime import date

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, func, select

from analytics.periods import Period
from store.athlete_file import AthleteFile
from store.tables import LoggedSet
from store.tables.lifting import Origin

_AS_DONE = (
    col(LoggedSet.day),
    col(LoggedSet.started).nulls_last(),
    col(LoggedSet.origin),
    col(LoggedSet.position),
)


def sets_in(session: Session, athlete_id: str, period: Period) -> Sequence[LoggedSet]:
    """In the order in which they were done."""
    query = select(LoggedSet).where(
        LoggedSet.athlete_id == athlete_id, col(LoggedSet.day).between(period.start, period.end)
    )
    return session.exec(query.order_by(*_AS_DONE)).all()


def logged_sets(file: AthleteFile, period: Period | None = None) -> Sequence[LoggedSet]:
    """Up to today."""
    start, end = (period.start, min(period.end, file.today)) if period else (date.min, file.today)
    with file.db.session() as session:
        return sets_in(session, file.athlete.id, Period(start, end))


def logged_days(file: AthleteFile, period: Period | None) -> set[date]:
    query = select(col(LoggedSet.day)).where(
        LoggedSet.athlete_id == file.athlete.id, LoggedSet.day <= file.today
    )
    if period:
        query = query.where(col(LoggedSet.day).between(period.start, period.end))
    with file.db.session() as session:
        return set(session.exec(query.distinct()))


def sets_per_exercise(file: AthleteFile) -> dict[str, int]:
    query = (
        select(LoggedSet.exercise, func.count())
        .where(LoggedSet.athlete_id == file.athlete.id, LoggedSet.day <= file.today)
        .group_by(col(LoggedSet.exercise))
    )
    with file.db.session() as session:
        return dict(session.exec(query).all())


def origin_span(session: Session, athlete_id: str, origin: Origin) -> Period | None:
    return _span(session, athlete_id, col(LoggedSet.origin) == origin)


def logged_span(file: AthleteFile) -> Period | None:
    """From the first day with a set to the last, up to today."""
    with file.db.session() as session:
        return _span(session, file.athlete.id, col(LoggedSet.day) <= file.today)


def _span(session: Session, athlete_id: str, condition: ColumnElement[bool]) -> Period | None:
    day = col(LoggedSet.day)
    query = select(func.min(day), func.max(day)).where(LoggedSet.athlete_id == athlete_id, condition)
    first, last = session.exec(query).one()
    return Period(first, last) if first else None


def last_typed(file: AthleteFile) -> Sequence[LoggedSet]:
    """The sets of the entry that was typed most recently, whichever day it was for."""
    own = LoggedSet.athlete_id == file.athlete.id
    with file.db.session() as session:
        latest = session.exec(select(func.max(LoggedSet.typed_at)).where(own)).one()
        query = select(LoggedSet).where(own, LoggedSet.typed_at == latest).order_by(*_AS_DONE)
        return session.exec(query).all() if latest else []


def remove_sets(file: AthleteFile, sets: Iterable[LoggedSet]) -> None:
    with file.editing() as session:
        session.exec(
            delete(LoggedSet).where(
                col(LoggedSet.athlete_id) == file.athlete.id, col(LoggedSet.id).in_(each.id for each in sets)
            )
        )
