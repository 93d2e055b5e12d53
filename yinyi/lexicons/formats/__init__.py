"""The writers of each export format."""
