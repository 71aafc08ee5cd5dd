"""Sets in words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from analytics.figures import Formatter
from analytics.lifting import Lift, Style
from analytics.lines import Line, Quoted, joined, line

MOST_NAMED = 6


def set_words(lift: Lift, style: Style, say: Formatter) -> Line:
    return sets_words([lift], style, say)


def sets_words(sets: Sequence[Lift], style: Style, say: Formatter) -> Line:
    """ "3 sets of 8 reps at 85 kg; 8, 6 reps at 90 kg"."""
    runs = groupby(sets, key=lambda each: (each.load_kg, each.warmup, bool(each.reps)))
    return joined((_run(list(run), style, say) for _, run in runs), "; ")


def _run(sets: list[Lift], style: Style, say: Formatter) -> Line:
    first = sets[0]
    if not first.reps and (first.duration_s or first.distance_m):
        held = joined(_timed(each, say) for each in sets)
        return line("{} {}", held, load_words(first.load_kg, style, say)) if first.load_kg else held
    counts = [say.count(each.reps, "rep") for each in sets]
    if len(sets) > 1 and len(set(counts)) == 1:
        reps = line("{} of {}", say.count(len(sets), "set"), counts[0])
    else:
        reps = joined([*(replace(each, text=str(each.value)) for each in counts[:-1]), counts[-1]])
    return line("{} {}{}", reps, load_words(first.load_kg, style, say), " (warm-up)" if first.warmup else "")


def _timed(lift: Lift, say: Formatter) -> Line:
    distance = say.length(lift.distance_m) if lift.distance_m else None
    return joined([distance, say.gap(lift.duration_s) if lift.duration_s else None], " in ")


def load_words(load_kg: float, style: Style, say: Formatter) -> Line:
    if load_kg == 0:
        return line(
            {"weight": "with no weight logged", "assisted": "unassisted"}.get(style, "at body weight")
        )
    if load_kg < 0 or style == "assisted":
        return line("with {} of assistance", say.load(abs(load_kg)))
    return line("with {} added" if style == "bodyweight" else "at {}", say.load(load_kg))


def names_words(names: Sequence[str], say: Formatter) -> Line:
    rest = len(names) - MOST_NAMED
    named = joined(map(Quoted, names[:MOST_NAMED]))
    return line("{} and {}", named, say.count(rest, "other")) if rest > 0 else named
