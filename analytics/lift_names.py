"""The words in exercises' names, and which of an athlete's exercises a name stands for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import capwords


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


UNNAMED = "Unnamed exercise"  # where a watch counted a set and could not tell of what
MOVEMENTS = _set(
    """bench squat deadlift press row curl dip lunge plank shrug snatch clean jerk pullup chinup pushup situp
    muscleup stepup getup pulldown pushdown pullover raise extension fly crunch thrust thruster swing
    crossover skullcrusher hyperextension kickback facepull goodmorning"""
)
EQUIPMENT = _set("barbell dumbbell kettlebell cable machine smith bar ez band plate loaded rope bodyweight")
QUALIFIERS = EQUIPMENT | _set(
    """flat incline decline seated standing lying hanging overhead military shoulder chest leg calf hip glute
    lat bicep tricep hamstring wrist delt front back rear lateral romanian sumo conventional trap hex stiff
    goblet hack split bulgarian box pause paused zercher close wide neutral grip reverse hammer preacher
    arnold pendlay bent upright inverted push power hang floor assisted weighted arm walking"""
)
# What lifters leave unsaid of the usual form of a lift, and what they add without naming another lift.
_UNSAID = _set("barbell flat conventional standing bodyweight bicep lat each side with")
_IMPLIED = {"bench": "press", "squat": "back"}
_WRITTEN = {
    f"{word}up": f"{word} up" for word in ("pull", "chin", "push", "sit", "muscle", "step", "get")
} | {
    "facepull": "face pull",
    "goodmorning": "good morning",
    "tricep": "triceps",
}
_SHORT = {
    r"(pull|chin|push|sit|muscle|step|get) ups?": r"\1up",
    r"press ?ups?": "pushup",
    r"(pull|push) downs?": r"\1down",
    r"(dead|skull|face|good|dumb|kettle) (lift|crusher|pull|morning|bell)": r"\1\2",
    r"benchpress": "bench press",
    r"(bench|deadlift|curl|press|squat)t?(?:ed|ing)": r"\1",
    r"(?:deads|dls?)": "deadlift",
    r"rdls?": "romanian deadlift",
    r"ohp|military press": "overhead press",
    r"chins": "chinup",
    r"fl(?:ies|yes?)": "fly",
    r"calves": "calf",
    r"bb": "barbell",
    r"db|dumbells?": "dumbbell",
    r"kb": "kettlebell",
}


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """In one spelling: "DB Pull-Overs" and "dumbbell pull overs" have the same words."""
    text = " ".join(re.findall(r"[^\W_]+", name.casefold()))
    for short, full in _SHORT.items():
        text = re.sub(rf"\b(?:{short})(?=s?\b)", full, text)
    return tuple(re.sub(r"(?:(?<=ss|ch|sh)es|(?<=\w[^s])s)$", "", word) for word in text.split())


def usual_words(name: str) -> frozenset[str]:
    """Equal for two names of one lift, such as "Bench Press (Barbell)" and "flat bench"."""
    words = frozenset(words_of(name))
    return words - _UNSAID - {_IMPLIED[word] for word in words & _IMPLIED.keys()}


def is_assisted(name: str) -> bool:
    """A band helps a pull-up or a dip, and resists everything else."""
    words = set(words_of(name))
    banded = "band" in words and not words.isdisjoint(("pullup", "chinup", "dip", "muscleup"))
    return banded or any(word.startswith("assist") for word in words)


def needs_weight(name: str) -> bool:
    """Where a weight of 0 was left blank, and is not the body's."""
    return not _set("barbell dumbbell kettlebell cable machine smith").isdisjoint(words_of(name))


def is_powerlift(name: str) -> bool:
    return usual_words(name) - EQUIPMENT in ({"bench"}, {"squat"}, {"deadlift"}, {"overhead", "press"})


def is_compound(name: str) -> bool:
    words = set(words_of(name))
    several_joints = _set(
        "bench squat deadlift press row pullup chinup pulldown dip clean snatch thrust lunge"
    )
    return bool(words & several_joints) and not words & _set("calf pallof straight")


def full_name(typed: str) -> str:
    """What to call a new exercise: "db bench" is "Dumbbell Bench Press"."""
    words = [_WRITTEN.get(word, word) for word in words_of(typed)]
    words += ["press"] if words[-1:] == ["bench"] else []
    in_english = not MOVEMENTS.isdisjoint(words_of(typed))
    return capwords(" ".join(words) if in_english else typed)


def is_bodyweight(name: str) -> bool:
    """A lift of one's own body, where a logged weight is what was added."""
    words = set(words_of(name))
    own = _set("pullup chinup pushup situp muscleup dip bodyweight weighted inverted")
    return bool(words & own) and not words & _set("machine seated cable")


@dataclass(frozen=True)
class Match:
    name: str
    others: list[str]  # which the words also fit, most logged first
    plain: bool  # the usual form of the lift that was named, and no variant of it
    clear: bool  # safe to log a set under


def match_exercise(asked: str, sets_by_name: Mapping[str, int]) -> Match | None:
    """The exercise of that very name, else the plainest, else the most logged. None if none has its words."""
    by_use = sorted(sets_by_name, key=lambda name: (-sets_by_name[name], name))
    for wanted in _readings(frozenset(words_of(asked))):
        distance = {name: _distance(asked, wanted, name) for name in by_use if wanted <= set(words_of(name))}
        if wanted and distance:
            best = min(distance, key=lambda name: distance[name])
            others = [name for name in distance if name != best]
            alone = list(distance.values()).count(distance[best]) == 1
            plain = distance[best] <= _USUAL
            # To one who mostly curls dumbbells, "curl" is not clearly the barbell.
            usual = best == next(name for name in distance if distance[name] <= max(distance[best], _GEAR))
            fits = (
                distance[best] <= _SAME_WORDS or (plain and usual) or (distance[best] == _GEAR and not others)
            )
            return Match(best, others, plain, alone and fits)
    return None


def similar_exercises(asked: str, sets_by_name: Mapping[str, int]) -> list[str]:
    """Those of the same movement, most words in common first."""
    wanted = set(words_of(asked))
    near = [name for name in sets_by_name if wanted & set(words_of(name)) & MOVEMENTS]
    return sorted(near, key=lambda name: (-len(wanted & set(words_of(name))), -sets_by_name[name]))


def _readings(words: frozenset[str]) -> list[frozenset[str]]:
    """As asked, and then as a log may name the same lift."""
    bare = words - {"flat", "conventional", "bicep"} - ({"back"} if "squat" in words else set())
    swapped = bare ^ {"overhead", "shoulder"} if "press" in bare and bare & {"overhead", "shoulder"} else bare
    return [words, bare, swapped, bare - {"barbell"}, bare - {"weighted"}]


_SAME, _SAME_WORDS, _USUAL, _GEAR, _VARIANT, _OTHER_LIFT = range(6)


def _distance(asked: str, wanted: frozenset[str], name: str) -> int:
    if asked.casefold().split() == name.casefold().split():
        return _SAME
    extra = set(words_of(name)) - wanted
    # "Barbell row" fits a plain "Row", but never "Row (Cable)".
    if "barbell" in set(words_of(asked)) - wanted and extra & EQUIPMENT:
        return _OTHER_LIFT
    if not extra:
        return _SAME_WORDS
    extra -= _UNSAID | {_IMPLIED[word] for word in wanted & _IMPLIED.keys()}
    if extra <= EQUIPMENT:
        return _GEAR if extra else _USUAL
    return _OTHER_LIFT if extra & MOVEMENTS else _VARIANT
