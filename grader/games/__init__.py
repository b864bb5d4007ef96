"""The rules of each family of games. Nothing here solves or marks."""
