"""Gangs: what the GM does to them, what they do by themselves, and what sets them back."""
