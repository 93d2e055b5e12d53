"""Queries on the evidence behind entries."""
