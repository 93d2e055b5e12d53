"""How names sound: letter-to-sound, syllables, romanisation schemes and character readings."""
