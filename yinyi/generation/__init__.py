"""Spellings for names that no lexicon holds."""
