"""What reviewers decide, and its history."""
