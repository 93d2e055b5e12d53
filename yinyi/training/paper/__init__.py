"""Kuo and Yang's experiment, rerun on any corpus, and the constructed site for its anchors."""
