"""Hanja, Latin words and signs into Hangul."""
