"""Writing the lexicon in each format."""
