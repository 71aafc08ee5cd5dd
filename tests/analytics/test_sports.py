import pytest

from analytics.sports import sport_named


@pytest.mark.parametrize(
    ("label", "sport"),
    [
        ("VirtualRide", "ride"),
        ("trail_running", "run"),
        ("E-Bike Ride", "ebike"),
        ("EMountainBikeRide", "ebike"),
        ("Weight Training", "strength"),
        ("Nordic Ski", "ski"),
        ("Brunch", None),
        ("9", None),
    ],
)
def test_the_sport_in_a_label(label, sport):
    assert sport_named(label) == sport
