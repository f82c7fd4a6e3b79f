"""/gang: a gang's card, and what players know of it."""
