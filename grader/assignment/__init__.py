"""From an instructor's YAML to posed questions."""
