"""Makes room for reps beyond the plan's, which would otherwise be merged into their neighbours."""

from collections.abc import Sequence

from analytics.compliance.alignment import Ride, Spans
from analytics.compliance.fitting import Scale, bands_of, fit
from analytics.compliance.sets import Rounds, sets_of
from analytics.compliance.targets import Aim

MOST_SPARE_ROUNDS = 10
# A spare round has to explain the ride better by 10% of threshold over the length of its shortest step.
LEAST_GAIN = 100
OPEN_S = 60


def with_spare_rounds(ride: Ride, aims: Sequence[Aim], scale: Scale) -> tuple[list[Aim], list[int]]:
    """The plan with the rounds that were added to it, and where its own steps are among them."""
    longer, own = list(aims), list(range(len(aims)))
    for _ in range(MOST_SPARE_ROUNDS):
        rounds = _outgrown_set(ride, longer, scale)
        if not rounds:
            break
        longer = _extended(longer, rounds)
        own = [index + len(rounds[0]) * (index > rounds[-1][-1]) for index in own]
    return longer, own


def _outgrown_set(ride: Ride, aims: list[Aim], scale: Scale) -> Rounds | None:
    """The set that gains most from another round, if any does."""
    spans, _ = fit(ride, aims, bands_of(aims, scale))
    finished = [rounds for rounds in sets_of(aims) if spans[rounds[-1][0], 0] >= 0]
    gains = [(_gain(ride, aims, scale, spans, rounds), rounds) for rounds in finished]
    most, best = max(gains, default=(0, None))
    return best if most > 0 else None


def _gain(ride: Ride, aims: list[Aim], scale: Scale, spans: Spans, rounds: Rounds) -> float:
    """Judged on the set up to the work on each side, so that a plan of many sets stays cheap."""
    work = [index for index, aim in enumerate(aims) if aim.kind == "work"]
    first = max((index for index in work if index < rounds[0][0]), default=0)
    beyond = min((index + 1 for index in work if index > rounds[-1][-1]), default=len(aims))
    later = spans[beyond:, 0]
    stretch = slice(spans[:first, 1].max(initial=0), later[later >= 0].min(initial=len(ride.at)))
    near = Ride(ride.moving[stretch], ride.at[stretch])
    plans = aims[first:beyond], _extended(aims, rounds)[first : beyond + len(rounds[0])]
    as_planned, with_spare = (fit(near, plan, bands_of(plan, scale))[1] for plan in plans)
    return as_planned - with_spare - LEAST_GAIN * min(aims[step].planned_s or OPEN_S for step in rounds[0])


def _extended(aims: list[Aim], rounds: Rounds) -> list[Aim]:
    end = rounds[-1][-1] + 1
    return aims[:end] + aims[end - len(rounds[0]) :]
