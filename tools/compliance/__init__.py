"""Tools about planned workouts and how they went."""
