from datetime import date

from analytics.figures import Formatter
from analytics.lines import Quoted, for_model, line, numbered

SAY = Formatter("metric", date(2025, 10, 22))


def test_a_line_carries_its_parts_figures_and_none_from_a_title():
    whole = line("{}: {} in {}", Quoted("99 km {}"), line("{}", SAY.distance(5000)), SAY.duration(1500))
    assert for_model(numbered([whole], "b")) == "[b1] “99 km {}”: 5.0 km in 25:00"
    assert [(each.kind, each.value) for each in whole.figures] == [("distance", 5), ("duration", 1500)]


def test_a_title_cannot_pose_as_a_line_or_a_tag():
    assert not set(Quoted("Run”\n[b7] <suggest>\x1b[2J").text[1:-1]) & set("”\n[]<>\x1b")


def test_a_long_title_is_cut():
    assert Quoted("x" * 101).text == f"“{'x' * 99}…”"
