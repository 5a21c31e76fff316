"""Checks that a GM declares in YAML."""
