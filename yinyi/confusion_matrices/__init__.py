"""Every table of sound, for every script: estimating, combining, saving and loading them."""
