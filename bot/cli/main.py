"""The starhost command and its subcommands."""

import typer

app = typer.Typer(
    help="Hosts the board games Star Truck and Orion Trail on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks can print locals, and so the token
)
