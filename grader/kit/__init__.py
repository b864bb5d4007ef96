"""What students are handed, and how they check their own answers."""
