"""The doubtful spellings of a draft. `advice` puts each Chinese one to `regional`, `rivals` and `near_misses`."""
