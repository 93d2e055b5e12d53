"""How Han characters are read in names, and which characters and letters names are made of."""
