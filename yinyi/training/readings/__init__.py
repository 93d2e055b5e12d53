"""Building the tables of script forms, readings and spellings."""
