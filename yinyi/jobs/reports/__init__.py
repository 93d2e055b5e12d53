"""What runs did, for people and for programs."""
