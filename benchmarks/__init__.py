"""Timings, each beside a peer from the same run."""
