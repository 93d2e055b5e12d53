"""Queries on what a crawl keeps: its frontier, hosts and pages."""
