"""The GM's own people, places, suspects and gangs, and the name of the paper."""
