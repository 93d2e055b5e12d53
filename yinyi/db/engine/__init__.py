"""Connections, transactions and locks, alike on SQLite and PostgreSQL."""
