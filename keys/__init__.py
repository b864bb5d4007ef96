"""The example assignments, installed as `grader.examples`."""
