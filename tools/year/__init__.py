"""A seeded year of play, as its players read it, and how much of its writing was new."""
