import pytest

from analytics import InputError
from analytics.exercises import UnknownExerciseError, catalogue

LUNGES = """
[[exercise]]
id = 16
name = "Lunges"
[[exercise.criteria]]
name = "Step length"
description = "Both knees bend to about a right angle."
cue = "Take a longer step."
"""


def test_fifteen_exercises_of_five_criteria():
    assert [(each.id, len(each.criteria)) for each in catalogue().exercises] == [(n, 5) for n in range(1, 16)]


def test_every_name_and_alias_finds_its_own_exercise():
    for exercise in catalogue().exercises:
        assert {catalogue().find(name=name).id for name in (exercise.name, *exercise.aliases)} == {
            exercise.id
        }


@pytest.mark.parametrize(
    ("name", "exercise_id"),
    [
        ("14", 14),
        ("squat", 10),
        ("Squat (Barbell)", 10),
        ("DEADLIFTS", 14),
        ("hammer", 2),
        ("bulgarian", 5),
        ("Overhead Press (Dumbbell)", 1),
        ("Dumbbell Hammer Curl (Each Side)", 2),
        ("Incline Bench Press (Dumbbell)", 7),
        ("Bent Over One Arm Row (Dumbbell)", 13),
        ("EZ-Bar Curl", 6),
        ("tricep kick-backs", 12),
        ("DB lateral raise", 4),
        ("Standing Calf Raise Machine", 15),
    ],
)
def test_lookup(name, exercise_id):
    assert catalogue().find(name=name).id == exercise_id


def test_an_ambiguous_name_lists_the_candidates():
    with pytest.raises(UnknownExerciseError, match="Hammer Curls or EZ Bar Curls or Seated Biceps Curls"):
        catalogue().find(name="curl")


@pytest.mark.parametrize(
    "name",
    [
        "Romanian Deadlift",
        "Lying Leg Curl (Machine)",
        "Bench Press (Barbell)",
        "Upright Row",
        "throw",
        "",
        "99",
    ],
)
def test_another_exercise_is_not_passed_off_as_a_known_one(name):
    with pytest.raises(UnknownExerciseError, match="no form criteria"):
        catalogue().find(name=name)


def test_a_file_adds_an_exercise():
    assert catalogue().extended(LUNGES).find(name="lunge").criteria[0].cue == "Take a longer step."


@pytest.mark.parametrize(
    ("text", "why"),
    [("[[exercise", "TOML"), (LUNGES.replace("cue =", "clue ="), "cue"), (LUNGES * 2, "same id")],
)
def test_a_bad_file_says_why(text, why):
    with pytest.raises(InputError, match=why):
        catalogue().extended(text)
