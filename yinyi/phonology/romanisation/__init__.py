"""Mandarin in Latin letters: the schemes, writing a name in one, and telling which one a name is in."""
