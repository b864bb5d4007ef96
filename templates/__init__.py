"""Jinja templates, stylesheets and the answer editor, installed as `grader.templates`."""
