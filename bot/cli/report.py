"""The balance report, as tables and text histograms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from bot.cli.figures import Figures, GroupFigures, Mean, Share, Spread
from engine.playout import Timing
from render.wording import count, ordinal

BAR_WIDTH = 30
MOST_BARS = 14

LEGEND = (
    "Wins: the row's share of all wins, with shared wins split. Fair: its share of all seats, "
    "which is what it would win if it made no difference; several seats of one game can be in the "
    "same row. Edge: wins less fair, in points. A seat: how often one such seat won. Score: that "
    "seat's mean. Ranges and ± are 95% confidence intervals."
)


def print_report(figures: Figures) -> None:
    # Packs and options supply some of this text, so none of it is markup.
    console = Console(markup=False, emoji=False, highlight=False)
    for part in _parts(figures):
        console.print(part)
        console.print()


def _parts(figures: Figures) -> Iterator[RenderableType]:
    yield _heading(figures)
    if not figures.finished:
        return
    if figures.days and figures.visits and figures.decisions_per_visit:
        visits = _table(f"{count(figures.visits_per_day or 0, 'visit')} a day", ["Mean"])
        visits.add_row("Days", _mean(figures.days, ",.2f"))
        visits.add_row("Visits by each player", _mean(figures.visits, ",.2f"))
        visits.add_row("Decisions a visit, if any", _mean(figures.decisions_per_visit, ",.2f"))
        yield visits
    yield Text(LEGEND, style="dim")
    places = {ordinal(place): group for place, group in enumerate(figures.by_seat, 1)}
    yield _groups("turn order", places)
    yield _groups("captain", figures.by_captain)
    for trait, groups in figures.by_trait.items():
        yield _groups(trait, groups)
    yield _shares("ending", figures.endings)
    if figures.flags:
        yield _shares("happened", figures.flags)
    spreads = [("rounds", figures.rounds), ("stops", figures.stops), *figures.counts.items()]
    if figures.visits:
        spreads.append(("visits", figures.visits))
    for name, spread in spreads:
        yield _histogram(name, spread)


def _heading(figures: Figures) -> Text:
    options = ", ".join(f"{name}={value}" for name, value in figures.options.items())
    games = count(figures.games, "simulated game")
    timed = any(timing != Timing.ANY for timing in figures.timing)
    timing = f" Timing: {_each(figures.timing)}." if timed else ""
    return Text.assemble(
        (f"{figures.game}: {games} for {figures.players} players\n", "bold"),
        f"Captains: {_each(figures.captains)}. Orders: {_each(figures.orders)}.{timing}\n",
        f"Pack: {figures.pack}. Options: {options or 'the defaults'}. Seed: {figures.seed}.\n",
        f"{figures.finished:,} finished; {figures.actions:,} actions in {figures.seconds:.1f} s.",
    )


def _each(names: list[str]) -> str:
    return names[0] if len(set(names)) == 1 else ", ".join(names)


def _table(subject: str, figures: Iterable[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(_capital(subject), overflow="fold", min_width=10)
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _groups(subject: str, groups: Mapping[str, GroupFigures]) -> Table:
    table = _table(subject, ("Wins", "Range", "Fair", "Edge", "A seat", "Score"))
    for name, row in groups.items():
        table.add_row(
            name,
            *_share(row.wins),
            f"{row.fair:.1%}",
            _mean(row.edge, "+.1f", scale=100),
            f"{row.win_rate:.1%}",
            _mean(row.score, ",.0f" if abs(row.score.mean) >= 1000 else ".1f"),
        )
    return table


def _shares(subject: str, shares: Mapping[str, Share]) -> Table:
    table = _table(subject, ("Games", "Range"))
    table.add_column()
    for name, share in shares.items():
        table.add_row(name, *_share(share), _bar(share.share))
    return table


def _histogram(name: str, spread: Spread) -> Text:
    text = Text.assemble((_capital(name), "bold"), f": mean {_mean(spread, ',.2f')}")
    if not spread.histogram:
        return text
    least, most = min(spread.histogram), max(spread.histogram)
    width = (most - least) // MOST_BARS + 1
    bars: Counter[int] = Counter()
    for value, times in spread.histogram.items():
        bars[value - (value - least) % width] += times
    labels = {
        start: f"{start}" if width == 1 else f"{start} to {start + width - 1}"
        for start in range(least, most + 1, width)
    }
    room, tallest = max(map(len, labels.values())), max(bars.values())
    for start, label in labels.items():
        share = bars[start] / bars.total()
        text.append(f"\n  {label:>{room}} {share:6.1%} {_bar(bars[start] / tallest)}".rstrip())
    return text


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def _share(share: Share) -> tuple[str, str]:
    return f"{share.share:.1%}", f"{100 * share.low:.1f}-{100 * share.high:.1f}"


def _mean(mean: Mean, form: str, scale: int = 1) -> str:
    margin = "" if mean.margin is None else f" ±{mean.margin * scale:{form.lstrip('+')}}"
    return f"{mean.mean * scale:{form}}{margin}"


def _bar(fullness: float) -> str:
    return "█" * round(fullness * BAR_WIDTH)
