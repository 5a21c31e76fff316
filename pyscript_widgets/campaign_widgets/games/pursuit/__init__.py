"""Overland pursuits."""
