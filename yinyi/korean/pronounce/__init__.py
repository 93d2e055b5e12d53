"""Hangul as it is pronounced."""
