"""Feedback on a set of a lift, from the scores of its reps."""
