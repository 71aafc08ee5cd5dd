"""Form in a lifted set, from scores that something else gave each rep."""
