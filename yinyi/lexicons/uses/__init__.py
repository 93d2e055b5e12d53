"""Counting the documents that use each spelling as a name, glossed or not."""
