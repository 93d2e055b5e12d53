"""Which URLs are asked for, and when."""
