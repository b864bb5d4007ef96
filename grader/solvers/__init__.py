"""Pure functions from a game to its solution."""
