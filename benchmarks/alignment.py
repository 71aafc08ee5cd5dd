"""Measures the alignment against its targets, and exits with 1 if it misses any.

uv run --group bench python -m benchmarks.alignment
"""

import sys

from benchmarks import real_starts, simulated_starts, speed


def main() -> int:
    met = [part.report() for part in (simulated_starts, real_starts, speed)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
