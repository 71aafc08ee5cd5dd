"""The queries that an import makes inside its transaction."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from analytics.periods import Period
from store.tables import Activity, Import, SourceRecord


def activities_in(session: Session, athlete_id: str, period: Period) -> Sequence[Activity]:
    """In the order in which they began."""
    query = select(Activity).where(
        Activity.athlete_id == athlete_id, col(Activity.local_date).between(period.start, period.end)
    )
    return session.exec(query.order_by(col(Activity.start_utc), col(Activity.moving_s).desc())).all()


def fingerprints_in(session: Session, athlete_id: str, period: Period) -> dict[str, str]:
    """The activity that each record already stored for these days went into."""
    query = (
        select(SourceRecord.fingerprint, SourceRecord.activity_id)
        .join(Activity)
        .where(
            SourceRecord.athlete_id == athlete_id, col(Activity.local_date).between(period.start, period.end)
        )
    )
    return dict(session.exec(query).all())


def inexact_starts_in(session: Session, athlete_id: str, period: Period) -> dict[str, str]:
    """The best clock, "local" or else "day", of each activity whose exact start no record gives."""
    query = (
        select(SourceRecord.activity_id, col(SourceRecord.content)["clock"].as_string())
        .join(Activity)
        .where(
            SourceRecord.athlete_id == athlete_id, col(Activity.local_date).between(period.start, period.end)
        )
    )
    clocks = session.exec(query).all()
    exact = {activity_id for activity_id, clock in clocks if clock is None}
    return {
        activity_id: clock
        for better in ("day", "local")
        for activity_id, clock in clocks
        if clock == better and activity_id not in exact
    }


def sources_of(session: Session, athlete_id: str, activity_id: str) -> Sequence[SourceRecord]:
    """In the order of their import."""
    query = (
        select(SourceRecord)
        .join(Import)
        .where(SourceRecord.athlete_id == athlete_id, SourceRecord.activity_id == activity_id)
    )
    return session.exec(query.order_by(col(Import.imported_at))).all()
