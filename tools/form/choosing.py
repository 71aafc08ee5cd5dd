"""Which scored sets a question is about."""

from analytics.exercises import UnknownExerciseError
from analytics.form.trends import analyze
from analytics.lines import Line, Quoted, dated, joined, line
from analytics.period_words import parse_period
from analytics.periods import describe
from store.athlete_file import AthleteFile
from store.exercises import exercises_for
from store.scored_sets import NumberedSet, scored_sets
from tools.form.wording import SetWords


def matching(file: AthleteFile, exercise: str | None, period_text: str | None) -> list[NumberedSet] | Line:
    """Oldest first, or why there are none."""
    period = parse_period(period_text, file.calendar) if period_text else None
    ids = _ids(file, exercise) if exercise else None
    if found := [each for each in scored_sets(file, period) if ids is None or each.row.exercise_id in ids]:
        return found
    asked = [
        line("of {}", Quoted(exercise)) if exercise else None,
        describe(period, file.calendar, file.say) if period else "on file",
    ]
    return line("There are no sets with form scores {}. Add one with `pacenote form`.", joined(asked, " "))


def words_of(file: AthleteFile, scored: NumberedSet) -> SetWords:
    analysis = analyze(scored.assessment)
    assert analysis, "a set without scores is never stored"
    exercise = next(
        (e for e in exercises_for(file.db.settings).exercises if e.id == scored.row.exercise_id), None
    )
    return SetWords(scored.assessment, analysis, exercise, file.say, scored.row.weight_kg)


def headline(scored: NumberedSet, words: SetWords) -> Line:
    which, day = words.say.numbered("set", scored.number), dated(words.say, scored.row.day)
    return line("{}, {} on {}: {}.", words.name, which, day, words.overall())


def _ids(file: AthleteFile, name: str) -> set[int]:
    """An ambiguous name is settled by what the athlete has done."""
    try:
        return {exercises_for(file.db.settings).find(name=name).id}
    except UnknownExerciseError as error:
        return {each.id for each in error.candidates}
