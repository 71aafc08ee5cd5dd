import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba.core.caching import NullCache
from numba.core.dispatcher import Dispatcher

from analytics.compliance import align_steps, kernel
from analytics.errors import InputError
from tests.analytics.compliance.oracle import Row, cost_of, least_cost

# Few levels make ties, and steep slopes make skips and detours pay within a short ride.
LEVELS = st.sampled_from([0, 500, 550, 900, 1200, 2500]) | st.integers(0, 5000)
SLOPES = st.sampled_from([0, 5, 40, 400, 2000])
ROWS = st.builds(
    lambda low, width, *rest: Row(low, low + width, *rest),
    LEVELS,
    st.sampled_from([0, 50, 400]),
    st.integers(1, 16) | st.just(100),
    SLOPES,
    SLOPES,
    SLOPES,
)


@st.composite
def problems(draw):
    """A plan, and a ride of stretches that are mostly at its levels."""
    plan = draw(st.lists(ROWS, min_size=1, max_size=6))
    levels = st.sampled_from([row.low for row in plan]) | LEVELS
    stretches = draw(st.lists(st.tuples(levels, st.integers(1, 14)), min_size=1, max_size=7))
    return [level for level, seconds in stretches for _ in range(seconds)], plan


def warped(values, plan):
    spans, cost = kernel.warp(np.array(values, np.int32), np.array(plan, np.int32))
    return spans.tolist(), cost


@settings(max_examples=400)
@given(problems())
def test_the_kernel_finds_the_least_cost_and_spans_that_have_it(problem):
    spans, cost = warped(*problem)
    assert cost == least_cost(*problem)
    assert cost == cost_of(spans, *problem)


@given(
    st.lists(
        st.tuples(st.floats(-1, 9) | st.sampled_from([0, np.nan, np.inf]), st.integers(1, 90)), max_size=9
    ),
    st.lists(st.tuples(st.floats(0, 2), st.floats(0, 0.3), st.floats(0, 120)), min_size=1, max_size=8),
)
def test_spans_are_in_order_and_within_the_ride(stretches, steps):
    values = [level for level, seconds in stretches for _ in range(seconds)]
    low, width, seconds = np.array(steps).T
    spans = align_steps(values, low, low + width, seconds).tolist()
    assert len(spans) == len(steps)
    placed = [span for span in spans if span != [-1, -1]]
    edges = [0, *(edge for span in placed for edge in span), len(values)]
    assert edges == sorted(edges)
    assert all(start < end for start, end in placed)


@pytest.mark.parametrize(
    ("values", "plan", "spans", "cost"),
    [
        # One entry, and 2 s over at 25.
        ([900] * 12, [(900, 900, 10, 40, 25, 7)], [[0, 12]], 300 + 50),
        # Cut by the end of the ride: 4 s of this step and 10 s of the next at 7.
        ([900] * 6, [(900, 900, 10, 40, 25, 7)] * 2, [[0, 6], [-1, -1]], 300 + 28 + 70),
        # Two entries, a detour, and 20 s of easy riding at 100.
        (
            [2000] * 10 + [500] * 20 + [3000] * 10,
            [(2000, 2000, 10, 40, 25, 7), (3000, 3000, 10, 40, 25, 7)],
            [[0, 10], [30, 40]],
            600 + 6000 + 2000,
        ),
    ],
)
def test_costs_worked_by_hand(values, plan, spans, cost):
    assert warped(values, plan) == (spans, cost)
    assert least_cost(values, [Row(*row) for row in plan]) == cost


def test_every_function_is_cached_and_releases_the_gil():
    compiled = [each for each in vars(kernel).values() if isinstance(each, Dispatcher)]
    assert kernel.warp in compiled
    for function in compiled:
        assert function.targetoptions["nogil"]
        assert not isinstance(function._cache, NullCache)


def test_it_is_compiled_once_for_every_kind_of_input():
    for values in ([1, 1, 1], np.ones(9, np.float32), np.ones(9)[::2]):
        align_steps(values, [1], [1], [3])
        align_steps(values, (0.5, 1), (0.6, 1), np.array([2, 3]))
    assert len(kernel.warp.signatures) == 1


def test_spans_count_elapsed_seconds():
    values = [np.nan] * 5 + [0.5] * 60 + [0] * 100 + [1] * 30 + [np.nan] * 40 + [1] * 30
    assert align_steps(values, [0.5, 1], [0.5, 1], [60, 60]).tolist() == [[5, 65], [165, 265]]


def test_the_longest_and_worst_ride_does_not_overflow():
    day = 24 * 3600
    spans = align_steps([5] * day + [3] * day, [5, 3, 1], [5, 3, 1], [day, day, 18 * day])
    assert spans.tolist() == [[0, day], [day, 2 * day], [-1, -1]]


@pytest.mark.parametrize("values", [[], [0] * 100, [np.nan] * 100])
def test_without_riding_every_step_is_skipped(values):
    assert align_steps(values, [1], [1], [60]).tolist() == [[-1, -1]]


def test_no_steps_give_no_spans():
    assert align_steps([1] * 10, [], [], []).shape == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([[1, 1]], [1], [1], [1]), "one series"),
        ((1, [1], [1], [1]), "one series"),
        ((np.ones(49 * 3600), [1], [1], [1]), "48 hours"),
        (([1], [1, 1], [1], [1]), "one low, one high"),
        (([1], 1, 1, 1), "one low, one high"),
        (([1], [1.1], [1], [1]), "at most its high"),
        (([1], [np.nan], [1], [1]), "at most its high"),
        (([1], [1], [1], [-1]), "0 or more seconds"),
        (([1], [1], [1], [np.nan]), "0 or more seconds"),
        (([1], [1], [1], [np.inf]), "too long"),
        ((["fast"], [1], [1], [1]), "numbers"),
        (([1], [[1], [1, 2]], [1], [1]), "numbers"),
        (([1], [1], [1], {"seconds": 1}), "numbers"),
        (([200] * 60, [190], [210], [60]), "fractions of threshold"),
        ((np.ones(100_001), *np.ones((3, 1000))), "too many steps"),
    ],
)
def test_bad_input_is_refused(arguments, reason):
    with pytest.raises(InputError, match=reason):
        align_steps(*arguments)
