"""Shifts: those that the players walk, and those that nobody does."""
