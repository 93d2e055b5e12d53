"""Training and measuring the model behind `transliterate`."""
