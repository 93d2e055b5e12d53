"""Given pairs: `score` and `explain`."""
