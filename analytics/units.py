"""Units and named race distances. Everything is stored in SI and converted once, at the edge."""

from typing import Literal

Units = Literal["metric", "imperial"]

KM_M = 1000.0
MILE_M = 1609.344
YARD_M = 0.9144
FOOT_M = 0.3048
POUND_KG = 0.45359237
MARATHON_M = 42195.0

METRES_PER = {"km": KM_M, "mi": MILE_M, "m": 1.0, "yd": YARD_M, "ft": FOOT_M}
MPS_PER = {"km/h": KM_M / 3600, "mph": MILE_M / 3600, "m/s": 1.0}
KG_PER = {"kg": 1.0, "lb": POUND_KG}

RACES_M = {
    "5K": 5000.0,
    "10K": 10000.0,
    "10 miles": 10 * MILE_M,
    "half marathon": MARATHON_M / 2,
    "marathon": MARATHON_M,
}


def race_covered(distance_m: float) -> str | None:
    """The race that a recorded distance amounts to. GPS and wide lines mostly read long."""
    return next((name for name, metres in RACES_M.items() if 0.985 <= distance_m / metres <= 1.03), None)


def race_named(distance_m: float) -> str | None:
    """The race of exactly this distance."""
    return next((name for name, metres in RACES_M.items() if abs(distance_m - metres) < 0.5), None)
