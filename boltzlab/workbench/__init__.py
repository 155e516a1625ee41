"""The workbench: every table for a student's own network, from one call."""

from .report import solve
