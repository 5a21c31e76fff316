"""Nautical chases."""
