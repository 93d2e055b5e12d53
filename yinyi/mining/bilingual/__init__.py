"""Names from text that exists in two languages: find its two sides, align their sentences, and pair the names."""
