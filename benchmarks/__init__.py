"""Speed and memory, as ratios to other programs measured in the same run."""
