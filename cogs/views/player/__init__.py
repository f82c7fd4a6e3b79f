"""What players see. Every argument here is a value with no hidden field."""
