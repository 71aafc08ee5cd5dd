"""The exercises whose form can be scored, and finding one by whatever it is called."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from analytics.errors import InputError, explain
from analytics.lines import Quoted

_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
_SPELT_OUT = {"db": "dumbbell", "bb": "barbell", "dumbell": "dumbbell"}
_UNSAID = {"the", "a", "my", "with", "each", "exercise"}


class UnknownExerciseError(InputError):
    """`candidates` are the exercises that the name could mean."""

    code = "UNRECOGNIZED_EXERCISE"

    def __init__(self, message: str, candidates: Sequence["Exercise"] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Criterion(_Entry):
    name: _Words
    description: _Words
    cue: _Words


class Exercise(_Entry):
    id: int = Field(ge=1, lt=2**31)
    name: _Words
    aliases: tuple[_Words, ...] = ()
    variants: tuple[_Words, ...] = ()
    criteria: tuple[Criterion, ...] = Field(min_length=1, max_length=20)

    def criterion(self, name: str) -> Criterion | None:
        return next((each for each in self.criteria if criterion_key(each.name) == criterion_key(name)), None)

    def is_called(self, words: frozenset[str]) -> bool:
        extra = _words(" ".join(self.variants))
        return any(name <= words <= name | extra for name in map(_words, (self.name, *self.aliases)))

    def is_partly(self, name: str) -> bool:
        """Whether that is only part of its name, as "bench press" is of the incline one's."""
        return _words(name) < _words(self.name) and not self.is_called(_words(name))


class _File(_Entry):
    exercise: list[Exercise] = []


@dataclass(frozen=True)
class Catalogue:
    exercises: tuple[Exercise, ...] = ()

    def extended(self, toml: str) -> "Catalogue":
        """With a file's exercises, which replace those of the same id."""
        try:
            added = _File.model_validate(tomllib.loads(toml)).exercise
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"It is not valid TOML ({error}).") from None
        except ValidationError as error:
            raise InputError(explain(error)) from None
        if len({each.id for each in added}) < len(added):
            raise InputError("Two of its exercises have the same id.")
        by_id = {each.id: each for each in (*self.exercises, *added)}
        return Catalogue(tuple(by_id[id_] for id_ in sorted(by_id)))

    def phrases(self) -> list[str]:
        return [name.lower() for each in self.exercises for name in (each.name, *each.aliases)]

    def find(self, exercise_id: int | None = None, name: str | None = None) -> Exercise:
        """By id, and failing that by name."""
        if by_id := next((each for each in self.exercises if each.id == exercise_id), None):
            return by_id
        if name and name.strip().isdecimal():
            return self.find(int(name.strip()[:12]))
        found = self._named(_words(name)) if name and _words(name) else []
        if len(found) == 1:
            return found[0]
        asked = Quoted(name).text if name else "that id"
        if found:
            raise UnknownExerciseError(
                f"{asked} could be {' or '.join(e.name for e in found)}. Name one.", found
            )
        raise UnknownExerciseError(f"There are no form criteria for {asked}. See `pacenote exercises`.")

    def _named(self, words: frozenset[str]) -> list[Exercise]:
        """Whole words only, and none to spare: a Romanian deadlift or a leg curl is another exercise."""
        exact = [each for each in self.exercises if _words(each.name) == words]
        called = [each for each in self.exercises if each.is_called(words)]
        return exact or called or [each for each in self.exercises if words <= _words(each.name)]


@cache
def catalogue() -> Catalogue:
    """The exercises that come with Pacenote."""
    return Catalogue().extended(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def criterion_key(name: str) -> str:
    """Equal for "Elbow path", "elbow_path" and "Elbow path: under the wrists"."""
    key = "".join(filter(str.isalnum, name.partition(":")[0].casefold())) or name
    return key.replace("rangeofmotion", "rom")


def _words(name: str) -> frozenset[str]:
    """In any order and number: "Squat (Barbell)" is "barbell squats"."""
    spaced = re.sub(r"each side|(?<=kick)[ -](?=back)", "", name.casefold())
    singular = (re.sub(r"(?<=ss)es$|(?<!s)s$", "", word) for word in re.findall(r"[^\W_]+", spaced))
    return frozenset(_SPELT_OUT.get(word, word) for word in singular if word) - _UNSAID
