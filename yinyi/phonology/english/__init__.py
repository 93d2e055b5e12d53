"""How English words sound: letter-to-sound, and phoneme-based syllabification."""
