"""`starhost simulate`: games between computer captains, and what they say about balance."""

from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

import msgspec
import typer
from msgspec import inspect
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.cli.arguments import GAME_HELP, YES_OR_NO, fail, one_of, pack_named, title_named, usable
from bot.cli.report import print_report
from bot.cli.study import Entrant, Study, cores, playouts
from bot.cli.tally import Tally
from config.pack_loader import STANDARD
from config.schema import Fault, describe, read_value
from config.spelling import quote
from engine.game import AnyGame, Habit
from engine.playout import Timing

USUAL_PLAYERS = 4
MOST_GAMES = 1_000_000
MOST_VISITS = 24 * 60
EACH = "One for all seats, or one each with commas between"
SWITCHES = YES_OR_NO | {"1": True, "0": False}


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    players: Annotated[
        int | None, typer.Option(help="Seats. Default: one a captain, or else up to 4.")
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 200,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "0",
    captains: Annotated[
        str, typer.Option(help=f"random, simple, steady or expert. {EACH}, seats rotating.")
    ] = "steady",
    orders: Annotated[
        str, typer.Option(help=f"Standing orders: none, course or full. {EACH}.")
    ] = "none",
    timing: Annotated[
        str, typer.Option(help=f"When to play in a shift or round: first, any or last. {EACH}.")
    ] = "any",
    visits: Annotated[
        int | None, typer.Option(help="Each seat looks in this often a day. Reports the days.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="OPTION=VALUE", help="A game option. May be repeated."),
    ] = None,
    pack: Annotated[
        str, typer.Option(metavar="FILE", help="A pack file, or a built-in pack's name.")
    ] = STANDARD,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's export in this folder.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(help="Processes. Default: one a core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play games between computer captains, and report on the balance."""
    title = title_named(game)
    if not 1 <= games <= MOST_GAMES:
        fail(f"--games must be from 1 to {MOST_GAMES:,}.")
    if seed != seed.encode(errors="replace").decode():
        fail("--seed holds bytes that are not UTF-8.")
    if jobs is not None and jobs < 1:
        fail("--jobs must be at least 1.")
    if visits is not None and not 1 <= visits <= MOST_VISITS:
        fail(f"--visits must be from 1 to {MOST_VISITS:,}.")
    rules, cards = title.game, pack_named(title, pack)
    entrants = _entrants(rules, rules.seats(cards), players, captains, orders, timing)
    options = _options(rules, settings or [])
    overlap = rules.overlaps(msgspec.structs.asdict(options))
    if not overlap and any(e.timing is not Timing.ANY for e in entrants):
        fail("--timing needs overlap, or else the rules fix the order of play.")
    study = Study(rules, cards, options, entrants, games, seed, visits, save and usable(save))

    tally, began = Tally(study), perf_counter()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        if save:
            save.mkdir(parents=True, exist_ok=True)
        with Progress(*columns, console=Console(stderr=True)) as progress:
            every = playouts(study, jobs or cores())
            for played in progress.track(every, games, description="Games"):
                tally.add(*played)
    except OSError as error:
        if not save:
            raise
        fail(f"Cannot save games in {save}: {error.strerror}.", code=1)
    figures = tally.figures(pack, perf_counter() - began)
    if as_json:
        typer.echo(msgspec.json.encode(figures))
    else:
        print_report(figures)


def _entrants(
    game: AnyGame, seats: range, players: int | None, captains: str, orders: str, timing: str
) -> tuple[Entrant, ...]:
    names = [one_of(name, list(game.captains), "captain") for name in captains.split(",")]
    habits = [Habit(one_of(name, list(Habit), "level of orders")) for name in orders.split(",")]
    timings = [Timing(one_of(name, list(Timing), "timing")) for name in timing.split(",")]
    if players is None:
        named = max(len(names), len(habits), len(timings))
        players = named if named > 1 else min(USUAL_PLAYERS, seats[-1])
    if players not in seats:
        fail(f"This pack of {game.name} is for {seats[0]} to {seats[-1]} players, not {players}.")
    for flag, given in (("--captains", names), ("--orders", habits), ("--timing", timings)):
        if len(given) not in (1, players):
            fail(f"{flag} has {len(given)} names for {players} players; give one, or one each.")
    return tuple(islice(map(Entrant, cycle(names), cycle(habits), cycle(timings)), players))


def _options(game: AnyGame, settings: list[str]) -> Any:
    shape = inspect.type_info(game.options_type)
    assert isinstance(shape, inspect.StructType)
    kinds = {field.encode_name: field.type for field in shape.fields}
    values = dict(game.table_defaults)
    if game.overlap_option:  # as in a lobby at the usual pace
        values[game.overlap_option] = True
    for setting in settings:
        typed, equals, text = setting.partition("=")
        if not equals:
            fail(f"--set takes OPTION=VALUE, and {quote(setting)} has no equals sign.")
        name = one_of(typed, list(kinds), "option")
        values[name] = _value(name, text.strip(), kinds[name])
    try:
        return msgspec.convert(values, game.options_type)
    except msgspec.ValidationError as error:
        fail(f"These options do not go together: {error}.")


def _value(name: str, text: str, kind: inspect.Type) -> object:
    """Return the first reading of the text that the option accepts."""
    readings: list[object] = [text]
    with suppress(ValueError):
        readings.append(int(text.replace(",", "")))
    if text.lower() in SWITCHES:
        readings.append(SWITCHES[text.lower()])
    if text.lower() in ("off", "no", "none"):
        readings.append(None)
    for reading in readings:
        with suppress(Fault):
            return read_value(reading, kind)
    wanted = "on or off" if isinstance(kind, inspect.BoolType) else describe(kind)
    return fail(f"The option {name} must be {wanted}, not {quote(text)}.")
