class Refusal(Exception):
    """Something that the user can put right, told in plain text. Nothing has changed."""
