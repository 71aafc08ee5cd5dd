"""Tools about lifting form: the criteria, one scored set, and sets side by side."""
