"""Cogs that work in the background: the tick, the sender and the cleanup."""
