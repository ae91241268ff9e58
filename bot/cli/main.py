"""The starhost command and its subcommands."""

import io
import sys

import typer

from bot.cli import doctor, operate, pack, play, review, run, simulate, verify

app = typer.Typer(
    help="Hosts the board games Star Truck and Orion Trail on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks can print locals, and so the token
)


@app.callback()
def write_utf8() -> None:
    # Windows gives redirected output a code page that has no bars, emoji or foreign names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


app.command()(run.run)
app.command()(play.play)
app.command()(simulate.simulate)
app.command()(verify.verify)
app.command()(review.review)
app.add_typer(pack.app, name="pack")
app.command()(doctor.doctor)
app.command()(operate.backup)
app.command()(operate.restore)
