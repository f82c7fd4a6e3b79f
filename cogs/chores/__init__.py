"""Cogs that work in the background: the tick, the courier and the caretaker."""
