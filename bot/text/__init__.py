"""Reading what people type, matching names, and shared phrases."""
