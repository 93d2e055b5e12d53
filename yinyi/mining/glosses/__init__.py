"""Mining running text, step by step: words, windows, parts, chains, features, acceptance, mentions."""
