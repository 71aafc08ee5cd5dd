"""Scored sets that tests share."""

# Twelve reps of the dumbbell shoulder press in which all five criteria decline.
TIRING = {
    "Starting position": [9.0, 8.8, 8.5, 8.5, 8.2, 8.0, 7.8, 7.5, 7.2, 7.0, 6.8, 6.5],
    "Top position": [8.5, 8.3, 8.0, 8.0, 7.5, 7.2, 7.0, 6.8, 6.5, 6.0, 5.8, 5.5],
    "Elbow path": [8.0, 8.2, 7.8, 7.5, 7.0, 6.8, 6.5, 6.2, 5.8, 5.5, 5.0, 4.8],
    "Tempo": [9.0, 8.8, 8.5, 8.5, 8.0, 7.8, 7.5, 7.2, 6.8, 6.5, 6.2, 6.0],
    "Core stability": [8.5, 8.5, 8.2, 8.0, 7.8, 7.5, 7.5, 7.2, 6.8, 6.5, 6.0, 5.8],
}
CLEAN = {name: [9.0] * 8 for name in TIRING}


def scored(columns, **changed):
    """The arguments of `generate_feedback`, from each criterion's scores."""
    reps = [
        {"rep_number": number, "scores": dict(zip(columns, row, strict=True))}
        for number, row in enumerate(zip(*columns.values(), strict=True), 1)
    ]
    return {
        "exercise_id": 1,
        "exercise_name": "Dumbbell Shoulder Press",
        "rep_scores": reps,
        "recognition_confidence": 0.92,
    } | changed
