"""How names sound: letter-to-sound, syllables, romanisation schemes and character readings."""

from pathlib import Path

FACTS = Path(__file__).with_name("data")
MODELS = Path(__file__).with_name("models")
