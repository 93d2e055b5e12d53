"""Building and measuring the model of whole names, and the table of word translations."""
