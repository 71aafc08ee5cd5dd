"""The sports that Pacenote tells apart, and the words that devices and people use for them."""

import re
from typing import Literal, NamedTuple

Sport = Literal[
    "run", "ride", "swim", "strength", "walk", "hike", "ebike", "row", "ski", "yoga", "transition", "other"
]

ENDURANCE: tuple[Sport, ...] = ("run", "ride", "swim")
ON_FOOT: tuple[Sport, ...] = ("run", "walk", "hike")


class Words(NamedTuple):
    one: str
    many: str
    doing: str
    pattern: str


# Searched in this order, so that an "e-bike ride" is not a ride.
WORDS: dict[Sport, Words] = {
    "ebike": Words(
        "e-bike ride", "e-bike rides", "e-biking", r"e[ -]?(?:mountain ?)?bik(?:e|ing)(?: ?rides?)?"
    ),
    "run": Words("run", "runs", "running", r"runs?|running|ran|jog(?:s|ged|ging)?|treadmill"),
    "ride": Words(
        "ride",
        "rides",
        "riding",
        r"(?:bike )?rides?|riding|rode|ridden|(?:bi)?cycl(?:e|es|ed|ing)|bik(?:e|es|ed|ing)|mtb|saddle",
    ),
    "swim": Words("swim", "swims", "swimming", r"swims?|swimming|swam|swum"),
    "strength": Words(
        "strength session",
        "strength sessions",
        "strength training",
        r"strength|weight ?(?:training|lifting)|weights|lift(?:s|ed|ing)?|gym|crossfit",
    ),
    "walk": Words("walk", "walks", "walking", r"walk(?:s|ed|ing)?"),
    "hike": Words("hike", "hikes", "hiking", r"hik(?:e|es|ed|ing)"),
    "row": Words("row", "rows", "rowing", r"rowing|rowed|(?<!in a )rows?"),
    "ski": Words("ski outing", "ski outings", "skiing", r"ski(?:s|ed|ing)?"),
    "yoga": Words("yoga session", "yoga sessions", "yoga", r"yoga"),
    "transition": Words("transition", "transitions", "transitions", r"transitions?"),
    "other": Words("other activity", "other activities", "other training", r"other activit(?:y|ies)"),
}
ANY_SPORT = Words("activity", "activities", "training", "")


def words_for(sport: Sport | None) -> Words:
    return WORDS[sport] if sport else ANY_SPORT


def sport_named(label: str) -> Sport | None:
    """The sport in a label such as "VirtualRide", "trail_running" or "Morning Run"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label).lower()
    return next((s for s, words in WORDS.items() if re.search(rf"\b(?:{words.pattern})\b", spaced)), None)
