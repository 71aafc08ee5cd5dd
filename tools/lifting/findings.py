"""What one exercise's history shows, a fact to a line."""

from collections.abc import Iterator

from analytics import lifting
from analytics.figures import Figure, Formatter
from analytics.lifting import MOST_REPS_FOR_ESTIMATE, History, Lift, Style, Trend
from analytics.lines import Line, Quoted, dated, line
from analytics.next_load import NextLoad, Reason
from tools.lifting.wording import set_words, sets_words

MOST_DOUBTS = 3
_HEAVIEST: dict[Style, str] = {
    "weight": "Heaviest set",
    "bodyweight": "Heaviest set",
    "assisted": "Least assistance",
    "timed": "Longest set",
}
_REASONS: dict[Reason, str] = {
    "held": "The reps held, so go up one step.",
    "fell_away": "The reps fell away, so stay there and even the sets out.",
    "short_of_usual": "That was fewer reps than before at such a weight, so stay there and add a rep.",
    "hard": "That was at or near failure, so repeat it.",
    "big_step": "The next weight is a big jump, so add a rep first.",
    "add_rep": "The reps held, so add one.",
    "pause": "That is over two weeks ago, so repeat it before adding anything.",
    "break": "That is too long ago to build on. Unless you have kept it up, start lighter and go by feel.",
    "stalled": "Progress has stalled and the reps came up short, so ease back and build up again.",
}


def on_day(lift: Lift, style: Style, say: Formatter) -> Line:
    return line("{} on {}", set_words(lift, style, say), say.day(lift.day))


def estimate(lift: Lift, say: Formatter) -> Figure:
    return say.weight(lifting.one_rep_max(lift) or 0)


def best_lines(history: History, say: Formatter) -> Iterator[Line]:
    style, top, unloaded = history.style, lifting.heaviest(history), lifting.most_reps_unloaded(history)
    if top and top != unloaded:
        yield line("{}: {}.", _HEAVIEST[style], on_day(top, style, say))
    if unloaded:
        yield line("Most reps: {}.", on_day(unloaded, style, say))
    if style == "weight":
        yield from _estimate_lines(history, say)
    elif style != "timed":
        yield line("There is no one-rep estimate, since the log does not hold the weight of the body.")


def _estimate_lines(history: History, say: Formatter) -> Iterator[Line]:
    best, lately = lifting.best_estimate(history), lifting.best_estimate(history.recent())
    most = say.count(MOST_REPS_FOR_ESTIMATE, "rep")
    if best is None:
        yield line(
            "There is no one-rep estimate: the hardest sets have over {}, too many to tell from.", most
        )
        return
    yield line(
        "Best estimated one-rep maximum: {}, from {}.", estimate(best, say), on_day(best, "weight", say)
    )
    if lately and lately != best:
        source = on_day(lately, "weight", say)
        yield line("Best estimate in its last twelve weeks: {}, from {}.", estimate(lately, say), source)
    hardest = max((each.best for each in history.worked), key=lambda each: lifting.effort(each, "weight"))
    if hardest.reps > MOST_REPS_FOR_ESTIMATE and hardest.load_kg >= best.load_kg:
        yield line("That may be low: {} has too many reps to estimate from.", on_day(hardest, "weight", say))


def trend_words(trend: Trend, style: Style, say: Formatter) -> Line:
    if not trend.by_estimate:
        ends = [on_day(each, style, say) for each in (trend.before, trend.after)]
        return line("the best set is {}, from {} to {}", _direction(trend, style), *ends)
    size = "" if trend.direction == "flat" else line(" {}", say.percent(abs(trend.change)))
    ends = [line("{} on {}", estimate(each, say), say.day(each.day)) for each in (trend.before, trend.after)]
    return line("the estimated one-rep maximum is {}{}, from {} to {}", trend.direction, size, *ends)


def _direction(trend: Trend, style: Style) -> str:
    words = ("longer", "shorter") if style == "timed" else ("stronger", "weaker")
    return {"up": words[0], "down": words[1], "flat": "about level"}[trend.direction]


def trend_lines(history: History, say: Formatter) -> Iterator[Line]:
    trend, plateau = lifting.trend(history), lifting.plateau(history)
    if trend is None:
        yield line("One session is too little to show a trend or a plateau.")
        return
    sessions = say.count(len(history.worked), "session")
    yield line("Trend over {}: {}.", sessions, trend_words(trend, history.style, say))
    if trend.suspect:
        yield line("So large a change may come from another machine, or from noting the weight differently.")
    if plateau is None:
        yield line("There are too few sessions close together to call a plateau.")
        return
    peak, since = on_day(plateau.peak, history.style, say), say.count(plateau.sessions_since, "session")
    if plateau.reached:
        yield line("Plateau: {} has not been beaten in the {} since.", peak, since)
    elif plateau.sessions_since:
        yield line(
            "No plateau: the best set of that stretch, {}, has stood for only {} and {}.",
            peak,
            since,
            say.count(plateau.days_since, "day"),
        )
    else:
        yield line("No plateau: the last session was the best of that stretch.")


def below_peak(history: History, say: Formatter) -> Iterator[Line]:
    """A rise after a long slide is not a new best."""
    best, lately = lifting.best_estimate(history), lifting.best_estimate(history.recent())
    if best and lately and lifting.effort(lately, "weight") < 0.95 * lifting.effort(best, "weight"):
        yield line("It remains below the best estimate, {} on {}.", estimate(best, say), say.day(best.day))


def next_words(load: NextLoad, style: Style, say: Formatter) -> Line:
    sets = sets_words([Lift(say.today, load.reps, load.load_kg)] * load.sets, style, say)
    if load.plates == say.units or not load.load_kg:
        return sets
    return line(
        "{} ({}, as the weights in the log run)", sets, say.in_units(load.plates).load(abs(load.load_kg))
    )


def next_lines(load: NextLoad | None, style: Style, say: Formatter) -> Iterator[Line]:
    if load is None:
        yield line("No load is suggested, since no set has both reps and a load to go by.")
        return
    heading = "To restart" if load.reason == "break" else "Next time"
    yield line("{}: {}.", heading, next_words(load, style, say))
    basis, when = sets_words(load.basis, style, say), dated(say, load.basis[0].day)
    yield line("That follows from {} on {}. {}", basis, when, _REASONS[load.reason])


def doubt_lines(name: str, history: History, say: Formatter) -> Iterator[Line]:
    for each in list(dict.fromkeys(history.doubtful))[-MOST_DOUBTS:]:
        yield line("Left out as probably mistyped: {}, {}.", Quoted(name), on_day(each, history.style, say))
