"""Exactly what the browser gets: the rules engine, its views and a thin shell."""
