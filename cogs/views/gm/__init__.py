"""Cards that only a GM sees."""
