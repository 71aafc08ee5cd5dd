"""The recurrence in the kernel's docstring as direct minima, with none of the kernel's shortcuts."""

from itertools import accumulate
from typing import NamedTuple

from analytics.compliance.kernel import DETOUR, EASY_HIGH, EASY_LOW, ENTRY, EXTRA, FURTHEST, RESUME


class Row(NamedTuple):
    low: int
    high: int
    planned: int
    short: int
    long: int
    skip: int


class Costs:
    def __init__(self, values, plan):
        self.plan, self.end = plan, len(values)
        self._easy = _totals(values, EASY_LOW, EASY_HIGH)
        self._missed = [_totals(values, row.low, row.high) for row in plan]

    def extra(self, u, s):
        return self._easy[s] - self._easy[u] + EXTRA * (s - u)

    def skipped(self, first, beyond):
        return sum(row.skip * row.planned for row in self.plan[first:beyond])

    def step(self, k, s, t, *, cut=False):
        """What remains of a step that is cut by the end of the ride is charged as skipped."""
        row, n = self.plan[k], t - s
        short = row.skip if cut else row.short
        length = short * (row.planned - n) if n < row.planned else row.long * (n - row.planned)
        return ENTRY + self._missed[k][t] - self._missed[k][s] + length


def _totals(values, low, high):
    outside = (low - v if v < low else v - high if v > high else 0 for v in values)
    return [0, *accumulate(min(each, FURTHEST) for each in outside)]


def least_cost(values, plan):
    costs, steps, end = Costs(values, plan), len(plan), len(values)
    times = range(end + 1)
    best, endings = [[costs.extra(0, t) for t in times]], []
    for k in range(steps):
        ready = [
            min([best[k][s], *(best[k][u] + DETOUR + costs.extra(u, s) for u in range(s))]) for s in times
        ]
        ridden = [[ready[s] + costs.step(k, s, t) for s in range(t)] for t in times]
        passed = [[best[j][t] + RESUME + costs.skipped(j, k + 1) for j in range(k + 1)] for t in times]
        best.append([min(ridden[t] + passed[t]) for t in times])
        endings += [
            ready[s] + costs.step(k, s, end, cut=True) + costs.skipped(k + 1, steps) for s in range(end)
        ]
    for k, row in enumerate(best):
        endings += [row[u] + costs.extra(u, end) + costs.skipped(k, steps) for u in times]
    return min(endings)


def cost_of(spans, values, plan):
    """What one alignment costs, added up step by step."""
    costs, end = Costs(values, plan), len(values)
    total = reached = following = 0
    for k, (s, t) in enumerate(spans):
        if s < 0:
            continue
        total += costs.extra(reached, s) + (DETOUR if 0 < reached < s else 0)
        total += RESUME + costs.skipped(following, k) if following < k else 0
        total += min(costs.step(k, s, t), costs.step(k, s, t, cut=t == end))
        reached, following = t, k + 1
    return total + costs.extra(reached, end) + costs.skipped(following, len(plan))
