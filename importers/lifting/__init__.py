"""Sets from lifting apps, from watches and as typed, and how they join those already on file."""
