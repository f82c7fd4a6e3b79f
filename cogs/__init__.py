"""Discord in and out. Each module here is one command group; the packages beside them are what they share."""
