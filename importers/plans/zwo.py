"""Zwift workouts. Writers differ in the case of names, so all are read in lower case."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from analytics.errors import InputError
from analytics.sports import Sport, sport_named
from analytics.units import MARATHON_M, MILE_M
from analytics.workouts import Metric, Step, StepKind, Target, Workout
from analytics.zones import zone_target
from importers.markup import decimal
from importers.plans import parts
from importers.plans.kinds import with_halves

_RAMPS = {"warmup", "cooldown", "ramp"}
_KINDS: dict[str, StepKind] = {"warmup": "warmup", "cooldown": "cooldown", "maxeffort": "work"}
_FREE = {"freeride", "freerun", "maxeffort", "restday"}
_STEADY = {"steadystate", "solidstate"}
_CUES = {"textevent", "textnotification", "gameplayevent"}
# A run's targets are shares of the speed of the race that `pace` names. Riegel's rule relates that to
# threshold speed, closely enough for anyone who covers between 9 and 18 km in an hour.
_REFERENCE_RACES_M: dict[float | None, float] = {0: MILE_M, 1: 5e3, 2: 1e4, 3: MARATHON_M / 2, 4: MARATHON_M}
_HOUR_M, _FADE = 13_000, 0.06


def read_zwo(root: Element) -> Workout:
    sport = sport_named(root.findtext("sporttype") or "") or "ride"
    by_distance = _by_distance(root, sport)
    blocks = []
    for number, element in enumerate((e for e in root.iterfind("workout/*") if e.tag not in _CUES), 1):
        values = {name.lower(): value for name, value in element.attrib.items()}
        with parts.at(f"block {number}"):
            blocks.append(_Block(element.tag, values, sport, by_distance).read())
    return parts.workout(
        with_halves(blocks, sport),
        name=root.findtext("name"),
        description=root.findtext("description"),
        sport=sport,
        ftp_w=decimal(root.findtext("ftpoverride")),
    )


def _by_distance(root: Element, sport: Sport) -> bool:
    stated = (root.findtext("durationtype") or "").strip().lower()
    if sport == "run" and stated not in ("time", "distance"):
        raise InputError(
            "it is a run whose durations may be seconds or metres, as apps differ. "
            "Add <durationType>time</durationType> or <durationType>distance</durationType>."
        )
    return stated == "distance"


@dataclass(frozen=True)
class _Block:
    tag: str
    values: dict[str, str]
    sport: Sport
    by_distance: bool

    def read(self) -> parts.Block:
        if self.tag == "intervalst":
            return self._intervals()
        if self.tag not in _RAMPS | _FREE | _STEADY:
            raise InputError(
                f"{parts.quoted(self.tag)} is not a kind of block. "
                "Use Warmup, SteadyState, IntervalsT, Ramp, FreeRide, MaxEffort or Cooldown."
            )
        effort = None if self.tag in _FREE else self._effort("power", "powerlow", "powerhigh", "zone")
        return self._step("duration", effort, self._cadence("cadence"), _KINDS.get(self.tag))

    def _intervals(self) -> parts.Block:
        on = self._effort("onpower", "poweronlow", "poweronhigh", "poweronzone")
        off = self._effort("offpower", "powerofflow", "poweroffhigh", "poweroffzone")
        halves = [self._step("onduration", on, self._cadence("cadence"), "work")]
        if self._number("offduration"):
            halves.append(self._step("offduration", off, self._cadence("cadenceresting"), "recovery"))
        times = self._number("repeat")
        return parts.repeat(1 if times is None else times, halves)

    def _step(
        self, length: str, effort: Target | None, cadence: Target | None, kind: StepKind | None
    ) -> Step:
        if (amount := self._number(length)) is None:
            raise InputError(f"the attribute “{length}” is missing. Add it.")
        amount = round(amount, 2)  # Zwift writes single precision: 120.00001
        seconds, metres = (None, amount) if self.by_distance else (amount, None)
        return parts.step(seconds=seconds, metres=metres, targets=[effort, cadence], kind=kind)

    def _effort(self, single: str, low: str, high: str, zone: str) -> Target | None:
        metric: Metric = "power" if self.sport == "ride" else "pace"
        ends = self._numbers(low, high)
        if len(ends) < 2 or (self.tag not in _RAMPS and self._number(single)):
            ends = self._numbers(single) or ends
        if not ends:
            return zone_target(int(named), metric, self.sport) if (named := self._number(zone)) else None
        if self.tag == "cooldown":  # writers disagree on which attribute it starts from
            ends.sort(reverse=True)
        race_m = _REFERENCE_RACES_M.get(self._number("pace"), _HOUR_M) if self.sport == "run" else _HOUR_M
        start, end = (round(share * (_HOUR_M / race_m) ** _FADE, 4) for share in (ends[0], ends[-1]))
        return parts.target(start, end, metric, ramp=self.tag in _RAMPS)

    def _cadence(self, name: str) -> Target | None:
        ends = [end for end in self._numbers(f"{name}low", f"{name}high") if end] or self._numbers(name)
        return parts.target(ends[0], ends[-1], "cadence", "absolute") if ends else None

    def _numbers(self, *names: str) -> list[float]:
        return [value for name in names if (value := self._number(name)) is not None]

    def _number(self, name: str) -> float | None:
        text = self.values.get(name, "").strip()
        if text and decimal(text) is None:
            raise InputError(f"{name} {parts.quoted(text)} is not a number. Correct it.")
        return decimal(text)
