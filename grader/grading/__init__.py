"""From files to results: one student, or a class."""
