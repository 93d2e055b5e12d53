"""Whole names, by sound, by meaning or both: their extent on each side, their kind and their type."""
