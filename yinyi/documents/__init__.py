"""Streams in, documents out: pages, text, JSON Lines, archives, dumps, and tables of pairs."""
