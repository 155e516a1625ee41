"""Tables for the lessons, the workbench and the problem sheets."""

from .entries import working
from .saving import save
from .states import (
    annealing_table,
    by_state,
    distribution_table,
    energy_table,
    firing_table,
    network_table,
    transition_table,
)
from .tabular import Table, table
from .updates import update_table
