"""The schema, its migrations and the queries on it."""
