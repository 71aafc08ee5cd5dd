"""Benchmarks print their figures, and exit with 1 if one misses its target."""
