"""Challenges that a GM declares in YAML: counters, actions and endings."""
