"""Which sounds stand for which: estimating, combining, saving and loading the matrices."""
