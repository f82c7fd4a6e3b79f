"""The tabletop rules: pure functions over frozen values. Dice are always an argument."""
