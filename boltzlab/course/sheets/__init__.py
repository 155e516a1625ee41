"""Problem sheets: a different network for each student, two sheets on it, their keys, and the marking of answers."""

from .marking import mark
from .printing import sheets
