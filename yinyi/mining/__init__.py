"""Finding pairs in running text, in link texts and in comparable corpora."""
