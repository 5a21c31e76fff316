"""Mistakes, which stop a build, and notes, which do not."""
