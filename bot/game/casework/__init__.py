"""Crimes, and the police's work on them: reports, cases, suspects and players' moves."""
