"""Coaching feedback on a workout: one that is sent along, or one that is stored."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Depends

from agent import Coach
from agent.feedback.schema import Coaching, WorkoutFeedback
from agent.feedback.workout import Subject, coach_workout
from analytics.compliance import ComplianceReport
from analytics.errors import PacenoteError
from analytics.figures import Formatter
from importers.executions import executions
from server.analysis_request import AnalysisRequest
from server.context import SignedIn, TheCoach
from store.accounts import check_not_anothers, own_seat, seat_at_activity
from store.athlete_file import AthleteFile
from store.rate_limit import count_request
from store.tables import Account

# Two days of samples as indented JSON.
BODY_LIMIT_BYTES = 24 * 2**20


class NoAnalysisError(PacenoteError):
    code = "bad_request"


class AnalysisTimeoutError(PacenoteError):
    code = "timeout"


class StoredCoaching(Coaching):
    feedback: WorkoutFeedback


def _count(coach: TheCoach, account: SignedIn) -> None:
    count_request(coach.db, account)


router = APIRouter(tags=["compliance"], dependencies=[Depends(_count)])


@router.post("/api/v1/coach/analyze", max_body_size=BODY_LIMIT_BYTES)
async def analyze(
    coach: TheCoach, account: SignedIn, body: AnalysisRequest, regenerate: bool = False
) -> Coaching:
    def subject() -> Subject:
        check_not_anothers(coach.db, account, body.activity_id)
        say = Formatter("metric", coach.settings.clock().date())
        return Subject(
            account, f"sent {body.activity_id} {body.workout.id}", body.report(), body.details(), say
        )

    return await coach_workout(coach, await _in_time(coach, subject), regenerate=regenerate)


@router.post("/api/compliance/{activity_id}/coach")
async def coach_activity(
    coach: TheCoach, account: SignedIn, activity_id: str, regenerate: bool = False
) -> StoredCoaching:
    subject = await _in_time(coach, lambda: _stored(coach, account, activity_id))
    coaching = await coach_workout(coach, subject, regenerate=regenerate)
    return StoredCoaching(**dict(coaching), feedback=coaching.response_json)


def _stored(coach: Coach, account: Account, activity_id: str) -> Subject:
    """Saved for the athlete, so that they and their human coach read the same feedback."""
    athlete = seat_at_activity(coach.db, account, activity_id).athlete
    file = AthleteFile(coach.db, athlete, coach.settings.clock())
    execution, activity = next(iter(executions(file.whole(), activity_id=activity_id)), (None, None))
    if not (execution and activity and execution.report):
        why = (
            execution.problem if execution else "The activity has no plan. Add one with `pacenote plan add`."
        )
        raise NoAnalysisError(f"No compliance analysis found. {why}")
    details = {"Activity": activity.name, "Date": activity.local_date.isoformat()}
    report = ComplianceReport.model_validate(execution.report)
    return Subject(own_seat(coach.db, athlete).account, f"stored {activity_id}", report, details, file.say)


async def _in_time(coach: Coach, work: Callable[[], Subject]) -> Subject:
    try:
        return await asyncio.wait_for(asyncio.to_thread(work), coach.settings.turn_timeout_s)
    except TimeoutError:
        raise AnalysisTimeoutError("Analysis timeout. Try again, or raise PACENOTE_TURN_TIMEOUT_S.") from None
