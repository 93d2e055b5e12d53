"""Characters, scripts and names as strings: each class, folding and way of cutting is defined once."""
