"""Plumbing with no mathematics in it: checks on input, pasted text and progress bars."""
