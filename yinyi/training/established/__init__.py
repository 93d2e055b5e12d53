"""Building the table of established names, and the vocabulary of the matcher."""
