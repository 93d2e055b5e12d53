"""Bytes in: naming, opening, decompressing and cutting files."""
