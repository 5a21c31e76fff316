"""Saved chases: their journals, their storage and their files."""
