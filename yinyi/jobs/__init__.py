"""Runs: configuration, shards, executors, schedule and reports."""
