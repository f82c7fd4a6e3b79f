"""The paper, and the other news that players read."""
