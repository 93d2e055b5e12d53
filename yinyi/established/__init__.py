"""The names that ship with the product, and the matcher that finds known names in text."""
