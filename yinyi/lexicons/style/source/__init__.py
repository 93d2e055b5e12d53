"""A translation beside its source: its `passages`, the `counterparts` of each name, and the `faults` that are left."""
