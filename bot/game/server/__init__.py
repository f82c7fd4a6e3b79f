"""A server's campaigns and their settings, and getting posts to its channels."""
