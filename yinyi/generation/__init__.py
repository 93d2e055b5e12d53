"""Spellings for names that no lexicon holds."""

from pathlib import Path

FACTS = Path(__file__).with_name("data")
MODELS = Path(__file__).with_name("models")
