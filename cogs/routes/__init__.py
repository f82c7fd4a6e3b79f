"""What each button, pick-list and form does, with its arguments. One module for each part of the game."""
