"""The checks that the expansions' tables in a Star Truck pack must pass."""

from collections.abc import Sequence

from config.schema import Fault, Path
from config.spelling import quote
from engine.names import fold
from engine.star_truck.expansions.contracts.table import Contracts, DecreeKind
from engine.star_truck.expansions.upgrades.table import Fitting, Upgrades
from engine.star_truck.pack import Pack

MOST_EXTRA_HOLDS = 2
"""A fuller hold would not fit a message."""
MOST_APOSTROPHES = 2
"""Each takes five characters of a button's id."""
RICHEST_CONTRACT = 3
"""Times the pay of the pack's best work order. More would decide the game by itself."""


def check(pack: Pack) -> Pack:
    if pack.upgrades:
        _check_upgrades(pack.upgrades)
    if pack.pirates:
        _check_names(("pirates", "raiders"), [raider.name for raider in pack.pirates.raiders])
    if pack.investments and pack.investments.worth > pack.investments.price:
        cause = f"a stake that sells for more than its price of {pack.investments.price}"
        raise Fault(("investments", "worth"), f"{cause} would print money")
    if pack.contracts:
        _check_contracts(pack.contracts, max(job.pay for job in pack.work_orders))
    return pack


def _check_contracts(table: Contracts, best_pay: int) -> None:
    _check_names(("contracts", "freight"), [freight.cargo for freight in table.freight], "cargo")
    for key, needed, listed in (
        ("open", table.open, "freight"),
        ("decrees_dealt", table.decrees_dealt, "decrees"),
    ):
        if needed > (found := len(getattr(table, listed))):
            cause = f"{key} is {needed}, so it needs that many entries, and has {found}"
            raise Fault(("contracts", listed), cause)
    sums: list[tuple[Path, int, int]]
    sums = [(("freight", n, "fee"), f.fee, RICHEST_CONTRACT) for n, f in enumerate(table.freight)]
    if tender := table.tender:
        if list(tender.margins) != sorted(set(tender.margins)):
            raise Fault(("contracts", "tender", "margins"), "each must be more than the one before")
        sums.append((("tender", "margins"), tender.margins[-1], RICHEST_CONTRACT))
        sums.append((("tender", "penalty"), tender.penalty, RICHEST_CONTRACT))
    for n, card in enumerate(table.decrees):
        times = RICHEST_CONTRACT if card.kind is DecreeKind.CONTRACT else 1
        sums.append((("decrees", n, "amount"), card.amount, times))
    for path, amount, times in sums:
        if amount > best_pay * times:
            cause = f"the best work order pays {best_pay}, so more than {best_pay * times} here"
            raise Fault(("contracts", *path), f"{cause} would decide the game")


def _check_names(path: Path, names: Sequence[str], key: str = "name") -> None:
    for n, name in enumerate(names):
        if not fold(name):
            cause = f"{quote(name)} needs a letter or a digit, so that players can read it"
            raise Fault((*path, n, key), cause)
        if fold(name) in map(fold, names[:n]):
            raise Fault((*path, n, key), f"the name {quote(name)} is used twice")


def _check_upgrades(upgrades: Upgrades) -> None:
    path, holds = ("upgrades", "fittings"), 0
    _check_names(path, [fitting.name for fitting in upgrades.fittings])
    for n, fitting in enumerate(upgrades.fittings):
        if fitting.name.count("'") > MOST_APOSTROPHES:
            cause = f"{quote(fitting.name)} is too long for a button; use fewer apostrophes"
            raise Fault((*path, n, "name"), cause)
        if fitting == Fitting(fitting.name, fitting.price, fitting.flavour):
            cause = "it does nothing; give it nudge, holds, dock_discount, shields or firepower"
            raise Fault((*path, n), cause)
        holds += fitting.holds
        if holds > MOST_EXTRA_HOLDS:
            cause = f"all the fittings together may add at most {MOST_EXTRA_HOLDS} holds"
            raise Fault((*path, n, "holds"), cause)
