"""Checking the spellings of a text."""
