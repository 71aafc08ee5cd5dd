"""Makes room for reps beyond the plan's, which would otherwise be merged into their neighbours."""

from collections.abc import Sequence

from analytics.compliance.alignment import Ride
from analytics.compliance.fitting import Scale, bands_of, fit
from analytics.compliance.sets import Rounds, sets_of
from analytics.compliance.targets import Aim

MOST_SPARE_ROUNDS = 10
# A spare round has to explain the ride better by 15% of threshold over the length of its work.
LEAST_GAIN = 150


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
    spans, cost = fit(ride, aims, bands_of(aims, scale))

    def gain(rounds: Rounds) -> float:
        longer = _extended(aims, rounds)
        work_s = sum(aims[step].planned_s or 60 for step in rounds[0] if aims[step].kind == "work")
        return cost - fit(ride, longer, bands_of(longer, scale))[1] - LEAST_GAIN * work_s

    gains = [(gain(rounds), rounds) for rounds in sets_of(aims) if spans[rounds[-1][0], 0] >= 0]
    most, best = max(gains, default=(0, None))
    return best if most > 0 else None


def _extended(aims: list[Aim], rounds: Rounds) -> list[Aim]:
    end = rounds[-1][-1] + 1
    return aims[:end] + aims[end - len(rounds[0]) :]
