"""How many step starts are found in real FIT files whose laps are hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from analytics.compliance import Thresholds, assess
from benchmarks.starts import WITHIN_S, is_hit, visible_steps
from benchmarks.tables import judged, print_table, share
from importers.plans import read_plan
from importers.records import Lap
from importers.samples import read_activity

EXECUTIONS = Path(__file__).parents[2] / "shared" / "corpus" / "executions"
RIDES = ("wahoo-vo2max-ride", "garmin-edge530-hiit-abandoned")
RUN = "garmin-fr965-run-power-test"
# A lap this short means that the athlete clicked through the step instead of doing it.
CLICKED_S = 10
LEAST_SHARE = 0.9


@dataclass(frozen=True)
class Start:
    file: str
    step: int
    lap: Lap
    found_s: int | None

    @property
    def hit(self) -> bool:
        return is_hit(self.found_s, self.lap.start_s)

    @property
    def clicked(self) -> bool:
        return self.lap.moving_s < CLICKED_S


def starts_in(name: str) -> list[Start]:
    """In these files the laps follow the steps one to one, as far as the workout went."""
    recording, own_plan = EXECUTIONS / f"{name}.fit", EXECUTIONS / f"{name}.plan.fit"
    workout = read_plan((own_plan if own_plan.exists() else recording).read_bytes())
    activity = read_activity(recording.read_bytes())
    assert activity.streams
    assert activity.device_ftp_w
    laps = [lap for lap in activity.laps if lap.step is not None] or activity.laps
    segments = assess(workout, activity.streams, activity.sport, Thresholds(activity.device_ftp_w)).segments
    visible = visible_steps(workout, activity.device_ftp_w)
    return [Start(name, step, laps[step], segments[step].start_s) for step in visible if step < len(laps)]


def report() -> bool:
    if not EXECUTIONS.is_dir():
        print("\nReal files: skipped, since the corpus is not at ../shared/corpus")
        return True
    groups = {name: starts_in(name) for name in (*RIDES, RUN)}
    rides = [start for name in RIDES for start in groups[name]]
    everything = rides + groups[RUN]
    groups |= {"Both rides": rides, "With the run": everything}
    print_table(
        f"Real files, laps hidden: visible starts within {WITHIN_S} s of the device's lap",
        ["File", "All visible starts", f"Without laps under {CLICKED_S} s"],
        [[name, share(_all(starts)), share(_ridden(starts))] for name, starts in groups.items()],
    )
    print_table(
        "Misses",
        ["File", "Step", "Lap at", "Lap lasted", "Found at"],
        [_miss(start) for start in everything if not start.hit],
    )
    return judged(
        f"{LEAST_SHARE:.0%} of all visible starts in the two rides: {share(_all(rides))}",
        fmean(_all(rides)) >= LEAST_SHARE,
    )


def _all(starts: Sequence[Start]) -> list[bool]:
    return [start.hit for start in starts]


def _ridden(starts: Sequence[Start]) -> list[bool]:
    return [start.hit for start in starts if not start.clicked]


def _miss(start: Start) -> list[str]:
    found = "skipped" if start.found_s is None else f"{start.found_s} s"
    return [start.file, str(start.step), f"{start.lap.start_s:.0f} s", f"{start.lap.moving_s:.0f} s", found]
