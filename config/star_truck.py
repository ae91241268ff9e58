"""The checks that a Star Truck pack must pass."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from config import star_truck_expansions
from config.pack_loader import STANDARD, PackFormat
from config.schema import Fault, Path, choose
from config.spelling import quote
from engine.names import fold
from engine.notation import Action, write
from engine.star_truck.actions import Launch
from engine.star_truck.board import COLUMNS, Board
from engine.star_truck.orders.instructions import WantPermit
from engine.star_truck.pack import (
    CallTerms,
    CardKind,
    Choice,
    EventCard,
    Pack,
    Perk,
    Planet,
    Seal,
    WorkOrder,
)
from engine.star_truck.state import CARGO_LIMIT

COMMAND_ROOM = 70
"""How much of a button's id is left for its action."""
NAME_ROOM = 24
"""What a name may take in chat, once escaped: the board repeats these names many times."""
TAKES_TWO = re.compile(r"[\\*_~|`\[\]@<:.\U00010000-\U0010ffff]|^[>#+-]")
DIE_FACES = 6
EMOJI = re.compile("[\u231a-\u23ff\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff]")
BOARD_MARKS = "🚒🚕🚙🚜🚚🚐🚀🛸🔹🟩💀❌🔺👉👈👆👇❔"
"""Trucks, open space and the marks on it."""
CORNERS = ("top left", "top right", "bottom left", "bottom right")
# Letters to Unicode, but an emoji and blanks on screen.
FALSE_LETTERS = "\u2139\u115f\u1160\u3164\uffa0"


def check(pack: Pack) -> Pack:
    _check_readable(("name",), pack.name)
    permits = [
        ((key, n), name)
        for key, names in (("sectors", pack.sectors), ("cargo_permits", pack.cargo_permits))
        for n, name in enumerate(names)
    ]
    _check_names(permits, "permit", lambda name: WantPermit(name, wanted=False))
    planets = [(("planets", n, "name"), planet.name) for n, planet in enumerate(pack.planets)]
    _check_names(planets, "planet", Launch)
    pack = replace(
        pack,
        planets=tuple(_placed(pack)),
        work_orders=tuple(_work_order(pack, n, job) for n, job in enumerate(pack.work_orders)),
        events=tuple(_event(pack, n, card) for n, card in enumerate(pack.events)),
        perks=tuple(_perks(pack)),
    )
    _check_emoji(pack)
    _check_homes(pack)
    pack = star_truck_expansions.check(pack)
    _check_deck(pack)
    return pack


def _check_readable(path: Path, text: str) -> None:
    if not fold(text) or not any(c.isalnum() and c not in FALSE_LETTERS for c in text):
        raise Fault(path, f"{quote(text)} needs a letter or a digit, so that players can read it")


def _check_names(
    names: Sequence[tuple[Path, str]], what: str, longest_command: Callable[[str], Action]
) -> None:
    seen: dict[str, str] = {}
    for path, name in names:
        _check_readable(path, name)
        if twin := seen.get(fold(name)):
            raise Fault(path, f"there is already a {what} called {quote(twin)}")
        seen[fold(name)] = name
        if len(write(longest_command(name)).encode("utf-16-le")) // 2 > COMMAND_ROOM:
            raise Fault(path, f"{quote(name)} is too long for a button; use fewer apostrophes")
        if len(name) + len(TAKES_TWO.findall(name)) > NAME_ROOM:
            raise Fault(path, f"{quote(name)} is too long for the board; use fewer symbols")


def _placed(pack: Pack) -> Iterator[Planet]:
    board = pack.board
    placed: dict[int, str] = {}
    for n, planet in enumerate(pack.planets):
        if fold(planet.name).upper() in board.squares:
            raise Fault(("planets", n, "name"), f"{quote(planet.name)} is the name of a square")
        path = ("planets", n, "square")
        square = _square(path, board, planet.square)
        name = board.names[square]
        for other, neighbour in placed.items():
            if other == square:
                raise Fault(path, f"{quote(neighbour)} is already on {name}")
            if board.distance(square, other) == 1:
                beside = f"{name} is next to {quote(neighbour)} on {board.names[other]}"
                raise Fault(path, f"{beside}, and planets cannot be side by side")
        placed[square] = planet.name
        yield replace(planet, square=name)


def _square(path: Path, board: Board, typed: str) -> int:
    span = f"the board runs from A1 to {board.names[-1]}"
    parts = re.fullmatch(r"([a-z]) ?([0-9]+)", typed.lower())
    if parts is None:
        raise Fault(path, f"{quote(typed)} is not a column letter and a row number; {span}")
    column, row = parts[1].upper(), int(parts[2])
    nearest = f"{min(column, COLUMNS[board.width - 1])}{min(max(row, 1), board.height)}"
    if nearest != f"{column}{row}":
        raise Fault(path, f"{quote(typed)} is off the board; {span}, and the nearest is {nearest}")
    return board.squares[nearest]


def _work_order(pack: Pack, n: int, job: WorkOrder) -> WorkOrder:
    path = ("work_orders", n)
    _check_readable((*path, "cargo"), job.cargo)
    to = choose((*path, "to"), job.to, [planet.name for planet in pack.planets], "planet")
    if job.fee <= job.dock:
        raise Fault((*path, "fee"), f"the fee must be more than the dock charge of {job.dock}")
    if bool(job.rush) != bool(job.late):
        cause = "a rush job needs both `rush`, its turns, and `late`, its penalty"
        raise Fault((*path, "rush" if job.rush else "late"), cause)
    if job.rush and job.fine:
        raise Fault((*path, "fine"), "a job cannot be both a rush job and contraband")
    permits: list[str] = []
    for place, typed in enumerate(job.permits):
        permit = choose((*path, "permits", place), typed, pack.permits, "permit")
        if permit in permits:
            raise Fault((*path, "permits", place), f"{quote(permit)} is listed twice")
        permits.append(permit)
    return replace(job, to=to, permits=tuple(permits))


def _event(pack: Pack, n: int, card: EventCard) -> EventCard:
    path = ("events", n)
    _check_readable((*path, "title"), card.title)
    if card.kind is CardKind.UNION:
        bare = EventCard(card.kind, card.title, card.flavour)
        for key in card.__struct_fields__:
            if getattr(card, key) != getattr(bare, key):
                raise Fault((*path, key), "a union card calls for dues, and can do nothing else")
    _check_prizes(path, card)
    if card.call:
        _check_call(path, card, card.call)
    if card.choices:
        _check_choices(path, card)
    if card.unless is None:
        return card
    return replace(card, unless=choose((*path, "unless"), card.unless, pack.permits, "permit"))


def _check_prizes(path: Path, card: EventCard | Choice) -> None:
    if len(card.prizes) not in (0, DIE_FACES):
        cause = f"it needs {DIE_FACES} prizes, one for each face of a die, not {len(card.prizes)}"
        raise Fault((*path, "prizes"), cause)


def _check_call(path: Path, card: EventCard, call: CallTerms) -> None:
    for key in (*Choice.__struct_fields__, "choices"):
        if getattr(card, key, None):
            raise Fault((*path, key), "a card with a call has its effects in it")
    if not (call.takes or call.earns or call.gives or call.price):
        raise Fault((*path, "call"), "it does nothing; give it takes, earns, gives or price")


def _check_choices(path: Path, card: EventCard) -> None:
    for key in Choice.__struct_fields__:
        if getattr(card, key, None):
            raise Fault((*path, key), "a card with choices has its effects in them")
    if len(card.choices) < 2:
        raise Fault((*path, "choices"), "a question needs two or three choices")
    if all(choice.spoils_cargo for choice in card.choices):
        raise Fault((*path, "choices"), "a captain with an empty hold needs a choice too")
    for n, choice in enumerate(card.choices):
        place = (*path, "choices", n)
        for key in ("label", "good_deed", "bad_deed"):
            if text := getattr(choice, key):
                _check_readable((*place, key), text)
        _check_prizes(place, choice)
        if any(fold(other.label) == fold(choice.label) for other in card.choices[:n]):
            raise Fault((*place, "label"), f"there is already a choice {quote(choice.label)}")
        if choice.good_deed and choice.bad_deed:
            raise Fault((*place, "bad_deed"), "a choice cannot be both a good deed and a bad one")


def _perks(pack: Pack) -> Iterator[Perk]:
    seen = set()
    for n, perk in enumerate(pack.perks):
        permit = choose(("perks", n, "permit"), perk.permit, pack.permits, "permit")
        if permit in seen:
            raise Fault(("perks", n, "permit"), f"{quote(permit)} already has a perk")
        if perk == Perk(perk.permit):
            raise Fault(("perks", n), "a perk must do something, such as bonus = 50")
        seen.add(permit)
        yield replace(perk, permit=permit)


def _check_emoji(pack: Pack) -> None:
    owners: dict[str, str] = {}
    for n, planet in enumerate(pack.planets):
        if not planet.emoji:
            continue
        path, symbol, rest = ("planets", n, "emoji"), planet.emoji[0], planet.emoji[1:]
        # A narrow symbol is only drawn as an emoji when a selector follows it.
        drawn = rest == "\ufe0f" or (not rest and unicodedata.east_asian_width(symbol) == "W")
        if not (drawn and EMOJI.fullmatch(symbol)):
            raise Fault(path, f"{quote(planet.emoji)} is not one simple emoji")
        if symbol in BOARD_MARKS:
            raise Fault(path, f"the board uses {symbol} for something else")
        if symbol in owners:
            raise Fault(path, f"{quote(owners[symbol])} already has that emoji")
        owners[symbol] = planet.name


def _check_homes(pack: Pack) -> None:
    for sector, (name, corner) in enumerate(zip(pack.sectors, CORNERS, strict=True)):
        if not pack.planets_in(sector):
            raise Fault(("planets",), f"the {corner} sector, {quote(name)}, has no planet")
    if len(pack.planets) < pack.most_seats:
        cause = f"each captain starts on a planet, and there are only {len(pack.planets)}"
        raise Fault(("most_seats",), cause)


def _check_deck(pack: Pack) -> None:
    fittings = pack.upgrades.fittings if pack.upgrades else ()
    aboard = pack.most_seats * (CARGO_LIMIT + sum(fitting.holds for fitting in fittings))
    cards = len(pack.work_orders) + sum(card.kind is not CardKind.UNION for card in pack.events)
    if cards <= aboard:
        raise Fault(
            ("most_seats",),
            f"the deck could run dry: {pack.most_seats} full holds take {aboard} cards, and it has "
            f"{cards} besides the union's; add {aboard + 1 - cards} more, or lower most_seats",
        )
    if all(j.permits or j.dock or j.risky or j.seal is not Seal.NONE for j in pack.work_orders):
        cause = "a ruined captain needs a work order with no permits, dock charge, seal or risk"
        raise Fault(("work_orders",), cause)


MAPS = {
    STANDARD: "star-truck.toml",
    "small": "star-truck-small.toml",
    "classic": "star-truck-classic.toml",
    "classic-small": "star-truck-classic-small.toml",
}
EXPANSIONS, CLASSIC_EXPANSIONS = "star-truck-expansions.toml", "star-truck-classic-expansions.toml"
FORMAT = PackFormat(
    "star-truck",
    Pack,
    check,
    {
        name: [file, CLASSIC_EXPANSIONS if name.startswith("classic") else EXPANSIONS]
        for name, file in MAPS.items()
    },
)
