"""Finding the people, places and organisations of a text, known or not."""
