"""The page on which people verify pairs."""
