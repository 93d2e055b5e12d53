"""The alignment kernel, its EM, and the n-gram transducer. Symbols only: no language."""
