"""One typed step: a length, perhaps a target, and words that say what it is for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from analytics.errors import InputError
from analytics.sports import Sport
from analytics.workouts import Step, StepKind, Target
from importers.plans import parts
from importers.plans.tokens import CLOCK, EXAMPLE, LENGTHS, TARGETS, Token, one_sided
from importers.plans.typed_values import amount_of, metres_of, seconds_of, target_of

# The first kind that a step's words name is its kind, so "easy warm up" is a warm-up.
_KINDS: dict[StepKind, str] = {
    "warmup": r"warm[ -]?up|wu",
    "cooldown": r"(?:cool|warm)[ -]?down|cd",
    "recovery": r"rests?|recover(?:y|ies)?|rec|off|r|ri",
    "work": r"work|on|hard|fast|sprints?|strides?|all[ -]out|max|intervals?",
}
_EASY = r"easy|ez|jog(?:ging)?|walk(?:ing)?|spin(?:ning)?|float|slow"
_OPEN = r"open|lap|lap button"
_RAMP = r"ramp(?:ing)?|build(?:ing)?|progressive"
_THRESHOLD = r"ftp|cp|threshold|lthr"
# These stand for an intensity on which coaches do not agree.
_VAGUE = r"tempo|sweet[ -]?spot|sst?|endurance|steady|moderate|aerobic|anaerobic|over|under"
_FILLER = (
    r"@|at|of|for|in|a|the|from|up|down|until|press|between|each|very|pace|effort|cadence|power|hr"
    r"|main set|main|repeat|reps?|sets?|run(?:ning)?|ride|riding|bike|cycling|swim|free ?ride|free"
    r"|hills?|uphill|standing|seated"
)
_KNOWN = "|".join([*_KINDS.values(), _EASY, _OPEN, _RAMP, _THRESHOLD, _VAGUE, _FILLER])

_FEWEST_METRES = 25
_MOST_MINUTES = 200
_MOST_MINUTES_AT_A_TARGET = 360


def is_known(word: str) -> bool:
    return bool(re.fullmatch(_KNOWN, word))


def kind_in(tokens: Sequence[Token]) -> StepKind | None:
    return next((kind for kind, words in _KINDS.items() if _says(tokens, words)), None)


def is_easy(tokens: Sequence[Token]) -> bool:
    return _says(tokens, _EASY)


def is_rest(tokens: Sequence[Token]) -> bool:
    """Whether these words can only mean the pause between reps, as "easy" need not."""
    return kind_in(tokens) == "recovery" or (kind_in(tokens) is None and _says(tokens, "jog|walk|float"))


def read_step(tokens: Sequence[Token], sport: Sport | None, rounds: int) -> Step:
    """`rounds` is how often the repeats around it make it occur."""
    with parts.at(parts.quoted(" ".join(token.text for token in tokens))):
        _check_words(tokens)
        kind = kind_in(tokens) or ("recovery" if rounds > 1 and is_easy(tokens) else None)
        targets = _targets(tokens, sport)
        seconds, metres = _length(tokens, targets, rounds)
        if seconds and metres:  # "400m in 90s"
            speed_mps, seconds = metres / seconds, None
            targets.insert(0, parts.target(speed_mps, speed_mps, "pace", "absolute"))
        return parts.step(seconds=seconds, metres=metres, targets=targets, kind=kind, name=_name(tokens))


def _check_words(tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.kind == "word" and not is_known(token.text):
            raise InputError(
                f"{parts.quoted(token.text)} is not a known word. "
                "Remove it, or give a target such as 88%, 220W, 4:00/km, 145bpm or Z2."
            )
    for before, token in pairwise(tokens):
        if token.kind in TARGETS and _says([before], "max|under|over"):
            raise InputError(one_sided(f"{before.text} {token.text}"))
    if sum(_says(tokens, _KINDS[kind]) for kind in ("warmup", "cooldown", "recovery")) > 1:
        raise InputError("the words name two kinds of step. Put a comma between the steps.")


def _says(tokens: Sequence[Token], words: str) -> bool:
    return any(token.kind == "word" and re.fullmatch(words, token.text) for token in tokens)


def _name(tokens: Sequence[Token]) -> str:
    telling = "|".join([_EASY, _VAGUE, _KINDS["work"].replace("|on|", "|"), "hills?"])
    return " ".join(token.text for token in tokens if token.kind == "effort" or _says([token], telling))


def _targets(tokens: Sequence[Token], sport: Sport | None) -> list[Target]:
    ramp = _says(tokens, _RAMP)
    given = [
        target_of(token, sport, ramp=ramp and token.kind != "cadence")
        for token in tokens
        if token.kind in TARGETS
    ]
    cadences = [each for each in given if each.metric == "cadence"]
    efforts = [each for each in given if each.metric != "cadence"]
    efforts = [each for each in efforts if each.zone is None] or efforts  # numbers spell out a zone
    if len(efforts) > 1 or len(cadences) > 1:
        raise InputError("there are two targets. Keep one, or write a range such as 88-94%.")
    if ramp and not any(each.ramp for each in efforts):
        raise InputError("a ramp needs its two ends. Write it like 10min ramp 50-75%.")
    return (efforts or _in_words(tokens, sport)) + cadences


def _in_words(tokens: Sequence[Token], sport: Sport | None) -> list[Target]:
    if vague := next((t.text for t in tokens if t.kind == "effort" or _says([t], _VAGUE)), None):
        raise InputError(f"“{vague}” names no exact target. Add one, such as 88%, 220W, 4:00/km or Z3.")
    if _says(tokens, _THRESHOLD):
        said = " ".join(token.text for token in tokens if _says([token], f"{_THRESHOLD}|pace|power|hr"))
        return [target_of(Token("percent", f"100% {said}"), sport, ramp=False)]
    return []


def _length(tokens: Sequence[Token], targets: list[Target], rounds: int) -> tuple[float | None, float | None]:
    lengths = [token for token in tokens if token.kind in LENGTHS]
    if not lengths:
        if not (
            _says(tokens, _OPEN)
            or is_rest(tokens)
            or is_easy(tokens)
            or kind_in(tokens) in ("warmup", "cooldown")
        ):
            raise InputError(f"there is no length. Add a time, a distance or “open”, as in {EXAMPLE}.")
        return None, None
    first, *others = lengths
    if others:
        if first.kind == "time" or not _says(tokens, "in") or len(others) > 1:
            unit = (
                "a pace, add /km or /mi"
                if re.fullmatch(CLOCK, others[0].text)
                else "a step, put a comma before it"
            )
            raise InputError(f"there are two lengths. If {parts.quoted(others[0].text)} is {unit}.")
        if not (seconds := seconds_of(others[0].text)):
            raise InputError("the time is zero. Correct it.")
        return seconds, metres_of(first.text)
    if first.kind == "time":
        return seconds_of(first.text), None
    if first.kind == "m" and _means_minutes(first.text, tokens, targets, rounds):
        return amount_of(first.text) * 60, None
    return None, metres_of(first.text)


def _means_minutes(text: str, tokens: Sequence[Token], targets: list[Target], rounds: int) -> bool:
    """Whether "10m" is minutes and not metres. One reading has to be absurd."""
    amount = amount_of(text)
    sustained = any(each.metric != "pace" for each in targets)
    too_long = amount * rounds > _MOST_MINUTES_AT_A_TARGET if sustained else amount * rounds >= _MOST_MINUTES
    too_short = amount < (100 if sustained or kind_in(tokens) in ("warmup", "cooldown") else _FEWEST_METRES)
    if too_long == too_short or re.match(r"\d+\.\d{3}\D", text):
        digits = text.rstrip("m ")
        raise InputError(
            f"{parts.quoted(text)} may be minutes or metres. Write {digits}min or {digits} metres."
        )
    return too_short
