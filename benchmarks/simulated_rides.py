"""Seeded rides whose true step starts are known, with the faults of real ones."""

from dataclasses import dataclass

import numpy as np

from analytics.streams import Floats, Streams
from analytics.workouts import Step, Workout
from importers.plans import plan_from_text

FTP_W = 250.0
SHAPES = {
    "sweet spot": "10min 55%, 3x(10min 88-92%, 5min 50%), 10min 50%",
    "VO2max": "10min ramp 50-75%, 3min 50%, 6x(3min 115%, 3min 50%), 10min 50%",
    "30/30": "12min 60%, 10x(30s 125%, 30s 50%), 6min 55%, 10x(30s 125%, 30s 50%), 8min 50%",
    "over-unders": "10min 55%, 3x(3x(2min 90%, 1min 108%), 5min 50%), 8min 50%",
    "pyramid": "10min 55%, 1min 120%, 1min 50%, 2min 110%, 2min 50%, 4min 100%, 3min 50%, "
    "2min 110%, 2min 50%, 1min 120%, 10min 50%",
    "sprints": "15min 60%, 8x(15s 170%, 4min 60%), 10min 50%",
    "tempo": "10min 52%, 2x(20min 80%, 8min 62%), 10min 45%",
}
FAULTS = ("late start", "stops", "coasting", "sparse", "lengths", "skipped", "extra", "abandoned")


@dataclass(frozen=True)
class SimulatedRide:
    streams: Streams
    starts: dict[int, int]  # by step, for those that were ridden


def plan(shape: str) -> Workout:
    return plan_from_text(SHAPES[shape])


def ends_of(step: Step) -> tuple[float, float]:
    """The target at the step's start and at its end."""
    assert step.target
    low, high = step.target.low, step.target.high
    return {"up": (low, high), "down": (high, low), None: ((low + high) / 2,) * 2}[step.target.ramp]


def simulate(workout: Workout, seed: int, faults: tuple[str, ...] | None = None) -> SimulatedRide:
    """By default every fourth ride has all the faults, and the others each with even chance."""
    chance = np.random.default_rng(seed)
    if faults is None:
        faults = tuple(fault for fault in FAULTS if seed % 4 == 0 or chance.random() < 0.5)
    effort, step = _ridden(workout, faults, chance)
    power = np.maximum(_smoothed(effort, 0.5) * (1 + _noise(len(effort), chance)), 0) * FTP_W
    if "coasting" in faults:
        for at in chance.integers(0, len(power), len(power) // 240):
            power[at : at + chance.integers(2, 13)] = 0
    for _ in range(chance.integers(1, 4) if "stops" in faults else 0):
        at, length = chance.integers(60, len(power)), chance.integers(30, 900)
        power = np.insert(power, at, np.full(length, chance.choice([0, np.nan])))
        step = np.insert(step, at, np.full(length, -1))
    kept = np.cumsum(chance.integers(1, 8, len(power))) - 1 if "sparse" in faults else np.arange(len(power))
    kept = kept[kept < len(power)]
    kept = kept[np.isfinite(power[kept])]
    starts = {int(index): int(np.argmax(step == index)) for index in np.unique(step[step >= 0])}
    return SimulatedRide(Streams.of(kept.astype(float), {"power_w": power[kept].round()}), starts)


def _ridden(
    workout: Workout, faults: tuple[str, ...], chance: np.random.Generator
) -> tuple[Floats, np.ndarray]:
    """The intended intensity of each second, and its step or -1."""
    form = chance.uniform(0.92, 1.05)
    parts = [_easy(chance, 120, 900)] if "late start" in faults else []
    skipped = _last_rounds(workout, chance) if "skipped" in faults else range(0)
    easy = [index for index, step in enumerate(workout.steps[:-1]) if index and ends_of(step)[0] < 0.65]
    detour_after = chance.choice(easy) if "extra" in faults and easy else None
    for index, step in enumerate(workout.steps):
        if index not in skipped:
            seconds = round((step.seconds or 0) * (chance.uniform(0.75, 1.3) if "lengths" in faults else 1))
            effort = np.linspace(*ends_of(step), seconds) * form * chance.normal(1, 0.025)
            parts.append((effort, np.full(seconds, index)))
            if index == detour_after:
                parts.append(_easy(chance, 60, 420))
    effort, step_at = (np.concatenate(each) for each in zip(*parts, strict=True))
    if "abandoned" in faults:
        end = round(len(effort) * chance.uniform(0.45, 0.9))
        effort, step_at = effort[:end], step_at[:end]
    home = _easy(chance, 180, 1800) if "extra" in faults else (effort[:0], step_at[:0])
    return np.r_[effort, home[0]], np.r_[step_at, home[1]]


def _easy(chance: np.random.Generator, shortest: int, longest: int) -> tuple[Floats, np.ndarray]:
    seconds = chance.integers(shortest, longest)
    return np.full(seconds, chance.uniform(0.45, 0.68)), np.full(seconds, -1)


def _last_rounds(workout: Workout, chance: np.random.Generator) -> range:
    """The last one or two rounds of the plan's last repeat, if it has one."""
    numbers = [step.number for step in workout.steps]
    again = [index for index in range(2, len(numbers) - 1) if numbers[index] == numbers[index - 2]]
    if not again:
        return range(0)
    rounds = min(int(chance.integers(1, 3)), next(n for n in range(1, 99) if again[-1] - 2 * n not in again))
    return range(again[-1] + 1 - 2 * rounds, again[-1] + 1)


def _noise(seconds: int, chance: np.random.Generator) -> Floats:
    """From a trainer's 3% to a road's 12%: part pedal stroke, part drift over some ten seconds."""
    size = chance.uniform(0.03, 0.12)
    drift = _smoothed(np.r_[0, chance.normal(0, 1, seconds - 1)], 0.9) * np.sqrt(1.9 / 0.1)
    noise: Floats = size * (0.8 * chance.normal(0, 1, seconds) + 0.6 * drift)
    return noise


def _smoothed(values: Floats, memory: float) -> Floats:
    weights = (1 - memory) * memory ** np.arange(60)
    return np.convolve(np.r_[np.full(59, values[0]), values], weights, "valid")
