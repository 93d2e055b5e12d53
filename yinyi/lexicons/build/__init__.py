"""From mentions to entries."""
