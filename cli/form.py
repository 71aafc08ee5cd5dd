"""pacenote form, pacenote exercises"""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analytics.errors import InputError
from analytics.form.scores import AssessmentInput
from analytics.lines import printable
from analytics.quantities import parse_weight
from cli.common import AsJson, athlete_file, show
from importers.formats import load
from importers.refusals import in_sentences
from importers.rep_scores import read_scores
from store import Settings
from store.accounts import own_seat
from store.exercises import exercises_for
from tools.form.criteria import criteria_of

if TYPE_CHECKING:
    from agent import FeedbackResponse


def form(
    scores: Annotated[Path, typer.Argument(metavar="FILE", help="JSON, or a CSV with a rep column.")],
    exercise: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the one that the file names.")
    ] = None,
    athlete: Annotated[
        str | None, typer.Option("--athlete", "-a", metavar="NAME", help="Store the set in their file.")
    ] = None,
    weight: Annotated[str | None, typer.Option(help="Such as 20kg, to store with the set.")] = None,
    as_json: AsJson = False,
) -> None:
    """Get feedback on a set, from each rep's form scores (0 to 10).

    Example: pacenote form set1.csv --exercise "shoulder press" --athlete me --weight 20kg
    """
    if weight and not athlete:
        raise InputError("--weight is stored with the set. Say whose it is with --athlete.")
    with in_sentences("file of scores"):
        data = load(scores)
    assessment = read_scores(data, exercise)
    feedback = asyncio.run(
        _stored(assessment, athlete, parse_weight(weight) if weight else None)
        if athlete
        else _alone(assessment)
    )
    warnings = (f"Warning: {warning}" for warning in feedback.warnings)
    show(printable("\n".join([feedback.feedback_summary, *warnings])), feedback.model_dump(), as_json)
    if feedback.notice and not as_json:
        typer.echo(feedback.notice, err=True)


def exercises(
    name: Annotated[list[str] | None, typer.Argument(metavar="[NAME]")] = None, as_json: AsJson = False
) -> None:
    """List the exercises that have form criteria, or show one's criteria and cues.

    To add your own, put them in exercises.toml in PACENOTE_HOME: an [[exercise]] with an id and a name,
    then for each criterion an [[exercise.criteria]] with a name, a description and a cue.
    """
    found = criteria_of(Settings.load(), " ".join(name or []))
    if name and found.data.id is None:
        raise InputError(found.narrative)
    listed = "\n".join(f"{each.id:>3}  {each.name}" for each in found.data.candidates)
    show(printable(listed or found.narrative), found.data.model_dump(), as_json)


async def _alone(assessment: AssessmentInput) -> "FeedbackResponse":
    from agent import CoachingAgent

    # The library makes do without criteria, but a mistyped name is better refused.
    exercises_for(Settings.load()).find(assessment.exercise_id, assessment.exercise_name)
    return await CoachingAgent().agenerate_feedback(**dict(assessment))


async def _stored(assessment: AssessmentInput, athlete: str, weight_kg: float | None) -> "FeedbackResponse":
    from agent import Coach
    from agent.strength.posting import post_set

    with athlete_file(athlete) as file:
        async with Coach(file.db, file.db.settings) as coach:
            return (await post_set(coach, own_seat(file.db, file.athlete), assessment, weight_kg)).feedback
