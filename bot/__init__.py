"""Blotter, apart from its rules and its Discord surface."""
