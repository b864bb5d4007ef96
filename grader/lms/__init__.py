"""Learning systems' downloads, rosters and import files."""
