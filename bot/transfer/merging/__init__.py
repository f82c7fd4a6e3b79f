"""A spreadsheet merges into a campaign by name: it adds and changes, and removes nothing."""
