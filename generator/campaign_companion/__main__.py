"""`python -m campaign_companion`, for when pip's scripts are not on the PATH."""

from .cli import main

main(prog_name="companion")
