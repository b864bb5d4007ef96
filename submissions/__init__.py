"""Synthetic sample classes, installed as `grader.samples`."""
