"""Pairs from two corpora that speak of the same things, in any script."""
