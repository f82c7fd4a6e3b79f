"""What the city is made of: districts, agencies, crimes, lines and modifiers."""
