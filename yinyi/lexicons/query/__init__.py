"""Finding, filtering and ranking entries."""
