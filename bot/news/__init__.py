"""What players and the GM are told, and the writing that tells it."""
