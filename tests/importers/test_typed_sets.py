from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import InputError
from importers.lifting.typed import parse_sets

LB = 0.45359237


def read(text, units="metric"):
    return [(each.weight_kg, each.reps or each.duration_s) for each in parse_sets(text, units)]


@pytest.mark.parametrize(
    ("text", "sets"),
    [
        ("bench 85x8x3", [(85, 8)] * 3),
        ("Bench 85 × 8 × 3", [(85, 8)] * 3),
        ("bench 3 sets of 8 reps at 85 kilos", [(85, 8)] * 3),
        ("squat 100x5, 105x5, 110x3", [(100, 5), (105, 5), (110, 3)]),
        ("squat 100x5,102,5x5", [(100, 5), (102.5, 5)]),
        ("bench 82,5x8,8,6", [(82.5, 8), (82.5, 8), (82.5, 6)]),
        ("bench 100lb x 5, 110x5", [(100 * LB, 5), (110 * LB, 5)]),
        ("pull ups 3x10", [(0, 10)] * 3),
        ("pull ups 10, 8, 6", [(0, 10), (0, 8), (0, 6)]),
        ("pull ups 10,8,6", [(0, 10), (0, 8), (0, 6)]),
        ("dips 3x8 +10kg", [(10, 8)] * 3),
        ("pull ups 3x8 -20kg", [(-20, 8)] * 3),
        ("lunges 3x12 @ bw", [(0, 12)] * 3),
        ("plank 2x1:30", [(0, 90)] * 2),
        ("bench 3x8@85kg,squat 1x5@100", [(85, 8)] * 3 + [(100, 5)]),
        ("clean and jerk 60x3 and squat 100x5 rpe 8.", [(60, 3), (100, 5)]),
    ],
)
def test_forms(text, sets):
    assert read(text) == sets


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bench 5x5", "may be sets and reps"),
        ("bench 3x8x85", "order"),
        ("push ups 20x3", "reps or added weight"),
        ("bench 85x8 @8", "rpe 8"),
        ("bench 3x8 @ 80%", "cannot be read"),
        ("bench 3x8 @ 85,90", "cannot be read"),
        ("bench 85x8-10", "cannot be read"),
        ("bench 85", "no weight"),
        ("bench 850x8", "weight"),
        ("bench 85x0", "reps"),
        ("bench -85x8", "below zero"),
        ("bench 85x8 felt good", "has no sets"),
        ("85x8", "name"),
        ("", "Name an exercise"),
    ],
)
def test_what_is_unclear_gets_a_message(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


GROUPS = st.tuples(
    st.sampled_from(["bench", "front squat", "t-bar row", "Deadlift (Trap Bar)"]),
    st.integers(45, 1200).map(lambda quarters: quarters / 4),
    st.integers(1, 30),
    st.integers(1, 10),
    st.sampled_from(["", "kg", " kg", "lb", " lbs"]),
    st.sampled_from(["{w}x{r}x{s}", "{w} x {r} x {s}", "{s}x{r} @ {w}", "{s}x{r}@{w}", "{w} {s}x{r}"]),
    st.sampled_from(".,"),
)


@given(st.lists(GROUPS, min_size=1, max_size=4), st.sampled_from([", ", "; ", "\n", " and "]), st.booleans())
def test_what_is_written_is_read_back(groups, separator, metric):
    texts, wanted = [], []
    for name, weight, reps, sets, unit, form, mark in groups:
        texts.append(f"{name} " + form.format(w=f"{weight:g}".replace(".", mark) + unit, r=reps, s=sets))
        in_kg = "kg" in unit or (metric and not unit)
        wanted += [(name.lower(), weight * (1 if in_kg else LB), reps)] * sets
    found = parse_sets(separator.join(texts), "metric" if metric else "imperial")
    assert [(each.exercise, each.weight_kg, each.reps) for each in found] == wanted


@given(
    st.lists(st.sampled_from([*'0158x@,.+-/:; ²"', "kg", "bw", "rpe", "s", "bench ", "dips "]), max_size=12)
)
def test_anything_else_is_an_input_error(pieces):
    with suppress(InputError):
        assert parse_sets("dips " + "".join(pieces), "metric")
