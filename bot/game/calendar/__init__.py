"""Game time: the schedule, the weekly tick, and passing weeks by hand."""
