"""Mixed-script Korean, read aloud."""
