"""A scored set in words. The tools, the brief and the feedback all say it the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analytics.exercises import Exercise, criterion_key
from analytics.figures import Figure, Formatter
from analytics.form import judging
from analytics.form.scores import AssessmentInput
from analytics.form.trends import WEAK, Category, CriterionTrend, RepTrendAnalysis, ends, exact
from analytics.lines import Line, Part, Quoted, joined, line, listed
from analytics.units import KG_PER

_CATEGORIES: dict[Category, str] = {
    "excellent": "excellent",
    "good": "good",
    "needs_improvement": "in need of work",
    "poor": "poor",
}
# The smallest change that most gyms' plates and dumbbells allow.
_STEP = {"metric": 0.5, "imperial": 2.5 * KG_PER["lb"]}


@dataclass(frozen=True)
class SetWords:
    """`exercise` is None for one that has no criteria on file."""

    assessment: AssessmentInput
    analysis: RepTrendAnalysis
    exercise: Exercise | None
    say: Formatter
    weight_kg: float | None = None

    @property
    def name(self) -> Part:
        return self.exercise.name if self.exercise else Quoted(self.assessment.exercise_name, 40)

    def criterion(self, name: str) -> Part:
        """A name that is not in the catalogue is someone's text."""
        known = self.exercise and self.exercise.criterion(name)
        if not known:
            return Quoted(name, 30)
        return known.name if known.name[1:2].isupper() else known.name[0].lower() + known.name[1:]

    def reps(self, numbers: Sequence[int]) -> Line:
        """ "rep 4", "reps 10, 11 and 12" """
        if len(numbers) == 1:
            return line("{}", self.say.numbered("rep", numbers[0]))
        return line("reps {}", listed([Figure("count", number, "rep", str(number)) for number in numbers]))

    def overall(self) -> Line:
        """ "12 reps at 20 kg, 7.3/10, which is good" """
        load = line(" at {}", self.say.weight(self.weight_kg)) if self.weight_kg else ""
        reps, score = (
            self.say.count(self.assessment.rep_count, "rep"),
            self.say.points(self.assessment.overall_score),
        )
        return line("{}{}, {}, {}", reps, load, score, _CATEGORIES[self.analysis.category or "poor"])

    @property
    def unscored(self) -> list[str]:
        scored = {criterion_key(name) for name in self.assessment.by_criterion}
        criteria = self.exercise.criteria if self.exercise else ()
        return [each.name for each in criteria if criterion_key(each.name) not in scored]

    @property
    def advice(self) -> judging.LoadAdvice:
        return judging.load_advice(self.assessment, self.analysis, complete=not self.unscored)

    def improved(self) -> Line | None:
        better = [each.criterion for each in self.analysis.criterion_trends if each.trend == "improving"]
        return (
            line("Improved through the set: {}.", listed(map(self.criterion, better[:3]))) if better else None
        )

    def strongest(self) -> Line | None:
        """None where even the best is poor."""
        best = self._trend(self.analysis.strongest_criterion)
        if best.mean < WEAK:
            return None
        return line("Strongest: {}, at {}.", self.criterion(best.criterion), self.say.points(best.mean))

    def weakest(self) -> Line | None:
        """None where every criterion scored alike."""
        worst = self._trend(self.analysis.weakest_criterion)
        if worst.criterion == self.analysis.strongest_criterion:
            return None
        where = line(", lowest on {}", self.reps(worst.weakest_reps)) if worst.weakest_reps else ""
        return line(
            "Weakest: {}, at {}{}.", self.criterion(worst.criterion), self.say.points(worst.mean), where
        )

    def breakdown(self) -> Line:
        if self.assessment.rep_count < 2:
            return line("A single rep shows no trend.")
        if self.analysis.breakdown_rep is None:
            return line("Form did not fall away over the set.")
        first = min(self._declining(), key=lambda each: -each.trend_magnitude)
        return line(
            "Form began to go at {}, and {} fell furthest.",
            self.reps([self.analysis.breakdown_rep]),
            self.criterion(first.criterion),
        )

    def worst_rep(self) -> Line | None:
        scored = [rep for rep in self.assessment.rep_scores if rep.scores]
        worst = min(scored, key=lambda rep: rep.average)
        if exact(max(rep.average for rep in scored) - worst.average) <= 0.5:
            return None
        return line(
            "The lowest was {}, at {}.", self.reps([worst.rep_number]), self.say.points(worst.average)
        )

    def fatigue(self) -> Line | None:
        if self.assessment.rep_count < 2:
            return None
        if not self.analysis.fatigue_detected:
            return line("There was no sign of fatigue.")
        early, late = ends([average for average in self.analysis.per_rep_averages if average is not None])
        declined = self.say.count(len(self._declining()), "criterion", "criteria")
        scores = line(", and scores went from {} to {}", self.say.points(early), self.say.points(late))
        return line("Fatigue showed: {} declined{}.", declined, scores if late < early else "")

    def load(self) -> Line:
        advice, rep = self.advice, self.analysis.breakdown_rep
        if share := judging.DROPS.get(advice):
            why = "form did not hold" if self.analysis.fatigue_detected else "form was not good enough"
            return line(
                "Drop the weight by about {}{}: {}.", self.say.percent(share), self._lighter(share), why
            )
        if advice == "stop_sooner":
            sooner = line("stop before {}", self.reps([rep])) if rep else "stop sooner"
            return line("Keep the weight, but rest longer or {}.", sooner)
        return line(
            "Form held, so you could add a little weight." if advice == "may_add" else "Keep the weight."
        )

    def cues(self, most: int = 3) -> list[str]:
        """For the weakest criteria: two, and a third if it also scored under good or declined."""
        ranked = sorted(self.analysis.criterion_trends, key=lambda each: (exact(each.mean), each.min_score))
        known = [(t, c) for t in ranked if self.exercise and (c := self.exercise.criterion(t.criterion))]
        return [
            criterion.cue
            for place, (trend, criterion) in enumerate(known[:most])
            if place < 2 or trend.mean < judging.GOOD or trend.trend == "declining"
        ]

    def criteria(self) -> Iterator[Line]:
        for each in self.analysis.criterion_trends:
            moved = (
                each.trend
                if each.trend == "stable"
                else line("{} by {}", each.trend, self.say.count(each.trend_magnitude, "point"))
            )
            parts: list[Part | None] = [self.say.points(each.mean)]
            if self.assessment.rep_count > 1:
                parts += [
                    moved,
                    line("lowest on {}", self.reps(each.weakest_reps)) if each.weakest_reps else None,
                ]
            yield line("{}: {}.", self.criterion(each.criterion), joined(parts)).capitalised().as_item()

    def warnings(self) -> Iterator[Line]:
        say, assessment = self.say, self.assessment
        if assessment.recognition_confidence < judging.LOW_CONFIDENCE:
            confidence = say.score(100 * assessment.recognition_confidence)
            yield line(
                "Low confidence ({}) in recognising the exercise, so the scores may be unreliable.",
                confidence,
            )
        if judging.is_below_par(assessment):
            yield line("Form was below average overall. Review the technique before going on.")
        for name, mean in judging.critical_criteria(assessment).items():
            yield line(
                "Critical: {} scored {} and needs attention now.", self.criterion(name), say.points(mean)
            )
        if self.unscored:
            yield line("Not scored, and so left out: {}.", listed(map(self.criterion, self.unscored)))
        if self.exercise and (
            foreign := [n for n in assessment.by_criterion if not self.exercise.criterion(n)]
        ):
            yield line("Not among the criteria for {}: {}.", self.name, listed(map(self.criterion, foreign)))
        for name, missing in judging.gaps(assessment):
            where = self.reps(missing) if len(missing) <= 5 else say.count(len(missing), "rep")
            yield line(
                "The score for {} is missing on {}, and is left out there.", self.criterion(name), where
            )

    def _trend(self, name: str) -> CriterionTrend:
        return next(each for each in self.analysis.criterion_trends if each.criterion == name)

    def _declining(self) -> list[CriterionTrend]:
        return [each for each in self.analysis.criterion_trends if each.trend == "declining"]

    def _lighter(self, share: float) -> Part:
        step = _STEP[self.say.units] * (5 if self.say.units == "metric" and (self.weight_kg or 0) > 30 else 1)
        lighter = round((self.weight_kg or 0) * (1 - share) / step) * step
        return line(", to {}", self.say.weight(lighter)) if 0 < lighter < (self.weight_kg or 0) else ""
