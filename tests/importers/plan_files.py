"""Plans in small files, built by hand from each format's description."""

import struct

TIME, DISTANCE, OPEN, REPEAT, REPEAT_UNTIL_TIME, REPEAT_UNTIL_HR = 0, 1, 5, 6, 7, 10
SPEED, HEART_RATE, CADENCE, POWER = 0, 1, 3, 4
REST = 1
# From the FIT profile's workout_step message: each field's number, struct code and base type.
_STEP = {
    "index": (254, "H", 0x84),
    "by": (1, "B", 0),
    "length": (2, "I", 0x86),
    "target": (3, "B", 0),
    "value": (4, "I", 0x86),
    "low": (5, "I", 0x86),
    "high": (6, "I", 0x86),
    "intensity": (7, "B", 0),
}


def fit_step(**values):
    definition, data = struct.pack("<BBBHB", 0x40, 0, 0, 27, len(values)), b"\0"
    for key, value in values.items():
        field, code, base = _STEP[key]
        definition += bytes([field, struct.calcsize(code), base])
        data += struct.pack(f"<{code}", value)
    return definition + data


def zwo(*blocks, head=""):
    return f"<workout_file>{head}<workout>{''.join(blocks)}</workout></workout_file>".encode()


def erg(*rows, columns="MINUTES WATTS"):
    lines = ["[COURSE HEADER]", columns, "[END COURSE HEADER]", "[COURSE DATA]", *rows, "[END COURSE DATA]"]
    return "\n".join(lines).encode()


def outline(workout):
    """Each step as its kind, its length and its target's ends, leaving out what it lacks."""
    return [
        " ".join(
            filter(
                None,
                [
                    step.kind,
                    f"{step.seconds:g}s" if step.seconds else f"{step.metres:g}m" if step.metres else "open",
                    step.target and f"{step.target.low:.4g}-{step.target.high:.4g}",
                    step.target and step.target.ramp,
                ],
            )
        )
        for step in workout.steps
    ]
