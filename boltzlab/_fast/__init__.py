"""Tuned inner loops. Nothing here checks its input, and nothing here is needed to understand a lesson.

Each file explains its tricks, and names the plain version in tests/oracles.py that it is tested against.
"""
