"""The calculator, its chart and its rolls."""
