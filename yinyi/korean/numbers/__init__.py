"""Numbers into Hangul, by their context."""
