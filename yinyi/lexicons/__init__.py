"""Entries from mentions: variants, verdicts, lookup, import and export."""
