"""The GM's desk: what waits, what happened, and taking it back."""
