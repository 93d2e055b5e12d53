"""Building and measuring the miner."""
