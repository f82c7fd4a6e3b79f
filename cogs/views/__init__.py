"""Pure functions from results to cards."""
