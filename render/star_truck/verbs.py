"""The subcommands of /truck, Star Truck's rulings under /minister, and its options of /new."""

from collections.abc import Callable, Iterable

from engine.names import fold
from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation
from engine.star_truck.orders import instructions as o
from engine.star_truck.rules.rulings import LARGEST_FEE, LARGEST_SUM, LONGEST_CARGO
from engine.star_truck.state import LONGEST_SHIFT, MOST_ROUNDS, PERMIT_PRICE, PERMIT_REFUND
from engine.star_truck.view import View
from render.language import tr
from render.star_truck import words
from render.star_truck.expansions import faces
from render.text import clip, plain, tidy
from render.verbs import Choice, Kind, Param, Refused, Verb, pick


def _square(view: View, typed: str) -> str:
    board = view.pack.board
    name = fold(typed).upper()
    if name in board.squares:
        return name
    if len(name) <= 4 and any(c.isdigit() for c in name):
        raise Refused(
            f"“{plain(typed)}” is not on the map, whose squares run from A1 to {board.names[-1]}."
        )
    return board.names[pick(typed, view.pack.square_of, "square or planet")]


def _permit(view: View, typed: str) -> str:
    return pick(typed, {permit: permit for permit in view.pack.permits}, "permit")


def _marker(view: View, truck: str) -> Action:
    known = {name: marker for marker, (_, name) in words.MARKERS.items()}
    return a.Marker(pick(truck, known | {marker: marker for marker in words.MARKERS}, "truck"))


def _abandon(view: View, cargo: str) -> Action:
    aboard = {f"{job.cargo} to {job.to}": card for card, job in view.cargo.items()}
    return a.Abandon(pick(cargo, aboard, "cargo aboard"))


def _take_jobs(view: View, least_fee: int = 0, sectors: str = "") -> Action:
    known = {name: number for number, name in enumerate(view.pack.sectors)}
    chosen = (pick(name, known, "sector") for name in sectors.split(",") if name.strip())
    return o.TakeJobs(least_fee, tuple(chosen))


def _post(view: View, cargo: str, to: str, fee: int, dock: int = 0, permit: str = "") -> Action:
    needed = _permit(view, permit) if permit else ""
    return a.Post(tidy(cargo), words.read_planet(view, to), fee, dock, needed)


def _legal(
    kind: type[Action], detail: Callable[[View, str], str]
) -> Callable[[View], list[Choice]]:
    """Suggest the argument of each legal move of one kind."""

    def suggest(view: View) -> list[Choice]:
        values = [getattr(m, kind.__struct_fields__[0]) for m in view.legal if isinstance(m, kind)]
        return [Choice(detail(view, value), value) for value in values]

    return suggest


def _squares_in_reach(view: View) -> list[Choice]:
    pack, pays = view.pack, navigation.payable(view)
    planets_first = sorted(
        navigation.reachable(view),
        key=lambda s: -pays.get(pack.planet_at[s], 0) if s in pack.planet_at else 1,
    )
    names = [pack.board.names[square] for square in planets_first]
    return [Choice(faces.label(view, a.Move(name)), name) for name in names]


def _planets(view: View) -> list[Choice]:
    bound_for = {job.to for job in view.cargo.values()}
    names = sorted(view.pack.square_of, key=lambda planet: planet not in bound_for)
    return [Choice(words.planet_label(view.pack, planet), planet) for planet in names]


def _named(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name) for name in names]


def _with_unlocks(view: View, permit: str) -> str:
    return clip(f"{permit}: {words.unlocks(view, permit)}", 100)


PLANET = Param("planet", "A planet, by name or square", suggest=_planets)
PERMIT = Param("permit", "Which permit", suggest=lambda view: _named(view.pack.permits))
PLAYER = Param("player", "Which captain", Kind.SEAT)
AMOUNT = Param("amount", "How many credits", Kind.NUMBER, least=1, most=LARGEST_SUM)

VERBS: list[Verb[View]] = [
    Verb(
        "marker",
        "Pick your truck, before you launch",
        _marker,
        (Param("truck", "Which", suggest=_legal(a.Marker, lambda _, m: words.MARKERS[m][1])),),
    ),
    Verb(
        "launch",
        "Start from a free planet in your sector",
        lambda view, planet: a.Launch(words.read_planet(view, planet)),
        (Param("planet", "Where", suggest=_legal(a.Launch, lambda _, planet: planet)),),
    ),
    Verb(
        "buy",
        f"Buy a permit for {PERMIT_PRICE}, at the start of your turn",
        lambda view, permit: a.Buy(_permit(view, permit)),
        (Param("permit", "Which permit", suggest=_legal(a.Buy, _with_unlocks)),),
    ),
    Verb(
        "sell",
        f"Sell a permit for {PERMIT_REFUND}",
        lambda view, permit: a.Sell(_permit(view, permit)),
        (Param("permit", "Which permit", suggest=_legal(a.Sell, _with_unlocks)),),
    ),
    Verb(
        "abandon",
        "Dump a cargo while docked, before you draw",
        _abandon,
        (
            Param(
                "cargo",
                "Which cargo",
                suggest=lambda view: _named(f"{j.cargo} to {j.to}" for j in view.cargo.values()),
            ),
        ),
    ),
    Verb("draw", "Draw a Job card", lambda _: a.Draw()),
    Verb("accept", "Accept the work order and load its cargo", lambda _: a.Accept()),
    Verb("reject", "Turn the work order down", lambda _: a.Reject()),
    Verb(
        "union",
        "Answer the union card that you drew",
        lambda _, join: a.Union(join),
        (Param("join", "Whether to join", Kind.FLAG),),
    ),
    Verb(
        "dues",
        "Choose whether to pay union dues when they fall due, or forfeit",
        lambda _, pay: a.Dues(pay),
        (Param("pay", "Whether to pay", Kind.FLAG),),
    ),
    Verb("roll", "Roll two dice to move", lambda _: a.Roll()),
    Verb("stay", "End your turn without moving", lambda _: a.Stay()),
    Verb(
        "move",
        "End your move on an exact square",
        lambda view, square: a.Move(_square(view, square)),
        (Param("square", "A square such as C7, or a planet", suggest=_squares_in_reach),),
    ),
    Verb(
        "head",
        "Set a course, flown by the best odds until you dock there",
        lambda view, planet: o.Head(words.read_planet(view, planet)),
        (PLANET,),
    ),
    Verb("forfeit", "Give up cargo whose dock charge you cannot pay", lambda _: a.Forfeit()),
    Verb("orders deliver", "Deliver what I carry, and look for more", lambda _: o.Deliver()),
    Verb("orders cancel-course", "Fly by hand again", lambda _: o.CancelCourse()),
    Verb(
        "orders accept-jobs",
        "Accept jobs by a rule, and reject the rest",
        _take_jobs,
        (
            Param("least_fee", "The lowest fee", Kind.NUMBER, required=False, most=LARGEST_FEE),
            Param(
                "sectors",
                "Only to these sectors, with commas between",
                required=False,
                suggest=lambda view: _named(view.pack.sectors),
            ),
        ),
    ),
    Verb("orders ask-jobs", "Ask me about each job", lambda _: o.AskJobs()),
    Verb(
        "orders permit",
        "Buy a permit as soon as I can afford it",
        lambda view, permit, wanted=True: o.WantPermit(_permit(view, permit), wanted),
        (PERMIT, Param("wanted", "False takes it off the list", Kind.FLAG, required=False)),
    ),
    Verb(
        "orders union",
        "Say in advance whether to join the union",
        lambda _, answer: o.JoinUnion(o.Answer(answer)),
        (Param("answer", "Whether to join", choices=tuple(o.Answer)),),
    ),
    Verb("orders clear", "Clear all standing orders", lambda _: o.ClearOrders()),
    *faces.VERBS,
]

RULINGS: list[Verb[View]] = [
    Verb(
        "grant",
        "Star Truck: give a captain credits",
        lambda _, player, amount: a.Grant(player, amount),
        (PLAYER, AMOUNT),
    ),
    Verb(
        "fine",
        "Star Truck: take credits from a captain",
        lambda _, player, amount: a.Fine(player, amount),
        (PLAYER, AMOUNT),
    ),
    Verb(
        "permit issue",
        "Star Truck: give a captain a permit",
        lambda view, player, permit: a.Issue(player, _permit(view, permit)),
        (PLAYER, PERMIT),
    ),
    Verb(
        "permit revoke",
        "Star Truck: take a permit away",
        lambda view, player, permit: a.Revoke(player, _permit(view, permit)),
        (PLAYER, PERMIT),
    ),
    Verb(
        "tow",
        "Star Truck: move a truck to a free square",
        lambda view, player, square: a.Tow(player, _square(view, square)),
        (PLAYER, Param("square", "A square such as C7, or a planet", suggest=_planets)),
    ),
    Verb(
        "work-order",
        "Star Truck: put a job of your own on top of the deck",
        _post,
        (
            Param("cargo", f"What is to be hauled, in up to {LONGEST_CARGO} characters"),
            Param("to", "The planet that it goes to", suggest=_planets),
            Param("fee", "What it pays", Kind.NUMBER, least=1, most=LARGEST_FEE),
            Param("dock", "Its dock charge", Kind.NUMBER, required=False, most=LARGEST_FEE),
            Param("permit", "A permit that it needs", required=False, suggest=PERMIT.suggest),
        ),
    ),
]

OPTIONS = [
    Param(name, description, kind, required=False, least=least, most=most)
    for name, description, kind, least, most in (
        (
            "rounds",
            "End after this many rounds (20 if no limit is set)",
            Kind.NUMBER,
            1,
            MOST_ROUNDS,
        ),
        ("wealth", "End when a captain is worth this much", Kind.NUMBER, 2500, 1_000_000),
        ("deck_passes", "End after this many times through the deck", Kind.NUMBER, 1, 50),
        (
            "time_limit",
            "End after this long, such as 45m or 2 weeks",
            Kind.DURATION,
            60,
            365 * 86400,
        ),
        ("union", "Play with the trade union (on by default)", Kind.FLAG, 0, 1),
        ("dock_limit", "Turns that a truck may end on one planet", Kind.NUMBER, 1, 20),
        *((face.name, face.blurb, Kind.FLAG, 0, 1) for face in faces.FACES),
        ("overlap", tr("Play in shifts, so that nobody waits for anybody"), Kind.FLAG, 0, 1),
        (
            "shift",
            tr("Turns in a shift, with overlap (4 by default)"),
            Kind.NUMBER,
            1,
            LONGEST_SHIFT,
        ),
    )
]
