"""Years of fixed policies, played on the rules."""
