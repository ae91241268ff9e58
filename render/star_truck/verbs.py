"""The subcommands of /truck, Star Truck's rulings under /minister, and its options of /new."""

from collections.abc import Callable, Iterable

from engine.names import fold
from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation
from engine.star_truck.orders import instructions as o
from engine.star_truck.pack import Pack
from engine.star_truck.rules.rulings import LARGEST_FEE, LARGEST_SUM
from engine.star_truck.state import LONGEST_SHIFT, MOST_ROUNDS
from engine.star_truck.view import View
from render.escaping import quoted, tidy
from render.fitting import clip
from render.language import local, tr
from render.pack_words import either_language
from render.star_truck import words
from render.star_truck.expansions import expanded
from render.star_truck.words import PLAYER, WANTED
from render.verbs import Choice, Kind, Param, Refused, Verb, pick


def _square(view: View, typed: str) -> str:
    board = view.pack.board
    name = fold(typed).upper()
    if name in board.squares:
        return name
    if len(name) <= 4 and any(c.isdigit() for c in name):
        raise Refused(
            tr(
                "{typed} is not on the map, whose squares run from A1 to {corner}.",
                typed=quoted(typed),
                corner=board.names[-1],
            )
        )
    return board.names[pick(typed, view.pack.square_of, tr("square or planet"))]


def _permit(view: View, typed: str) -> str:
    return pick(typed, either_language(view.pack, view.pack.permits), tr("permit"))


def _marker(view: View, truck: str) -> Action:
    known = {name(): marker for marker, (_, name) in words.MARKERS.items()}
    known |= {name.message: marker for marker, (_, name) in words.MARKERS.items()}
    return a.Marker(pick(truck, known | {marker: marker for marker in words.MARKERS}, tr("truck")))


def _aboard(view: View) -> dict[str, int]:
    return {
        tr("{cargo} to {planet}", cargo=local(view.pack, job.cargo), planet=job.to): card
        for card, job in view.cargo.items()
    }


def _abandon(view: View, cargo: str) -> Action:
    printed = {f"{job.cargo} to {job.to}": card for card, job in view.cargo.items()}
    return a.Abandon(pick(cargo, _aboard(view) | printed, tr("cargo aboard")))


def _answers(view: View) -> list[Choice]:
    moves = (move for move in view.legal if isinstance(move, a.Choose))
    return [Choice(words.label(view, move), str(move.choice)) for move in moves]


def _choose(view: View, answer: str) -> Action:
    if view.question is None or view.question.call:
        return a.Choose(1)  # the rules say why not
    known = {
        said: number
        for number, choice in enumerate(view.question.choices, 1)
        for said in (local(view.pack, choice.label), choice.label, str(number))
    }
    return a.Choose(pick(answer, known, tr("answer")))


def _take_jobs(view: View, least_fee: int = 0, sectors: str = "") -> Action:
    known = either_language(view.pack, view.pack.sectors)
    chosen = (pick(name, known, tr("sector")) for name in sectors.split(",") if name.strip())
    return o.TakeJobs(least_fee, tuple(map(view.pack.sectors.index, chosen)))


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
    return [Choice(expanded.label(view, a.Move(name)), name) for name in names]


def _planets(view: View) -> list[Choice]:
    bound_for = {job.to for job in view.cargo.values()}
    names = sorted(view.pack.square_of, key=lambda planet: planet not in bound_for)
    return [Choice(words.planet_label(view.pack, planet), planet) for planet in names]


def _named(pack: Pack, names: Iterable[str]) -> list[Choice]:
    return [Choice(local(pack, name), name) for name in names]


def _with_unlocks(view: View, permit: str) -> str:
    return clip(f"{local(view.pack, permit)}: {words.unlocks(view, permit)}", 100)


PLANET = Param("planet", tr("A planet, by name or square"), suggest=_planets)
PERMIT = Param(
    "permit", tr("Which permit"), suggest=lambda view: _named(view.pack, view.pack.permits)
)
AMOUNT = Param("amount", tr("How many credits"), Kind.NUMBER, least=1, most=LARGEST_SUM)

VERBS: list[Verb[View]] = [
    Verb(
        "marker",
        tr("Pick your truck, before you launch"),
        _marker,
        (
            Param(
                "truck", tr("Which"), suggest=_legal(a.Marker, lambda _, m: words.MARKERS[m][1]())
            ),
        ),
    ),
    Verb(
        "launch",
        tr("Start from a free planet in your sector"),
        lambda view, planet: a.Launch(words.read_planet(view, planet)),
        (Param("planet", tr("Where"), suggest=_legal(a.Launch, lambda _, planet: planet)),),
    ),
    Verb(
        "buy",
        tr("Buy a permit for 500, at the start of your turn"),
        lambda view, permit: a.Buy(_permit(view, permit)),
        (Param("permit", tr("Which permit"), suggest=_legal(a.Buy, _with_unlocks)),),
    ),
    Verb(
        "sell",
        tr("Sell a permit for 250"),
        lambda view, permit: a.Sell(_permit(view, permit)),
        (Param("permit", tr("Which permit"), suggest=_legal(a.Sell, _with_unlocks)),),
    ),
    Verb(
        "abandon",
        tr("Dump a cargo while docked, before you draw"),
        _abandon,
        (
            Param(
                "cargo",
                tr("Which cargo"),
                suggest=lambda view: [Choice(name, name) for name in _aboard(view)],
            ),
        ),
    ),
    Verb("draw", tr("Draw a Job card"), lambda _: a.Draw()),
    Verb("accept", tr("Accept the work order and load its cargo"), lambda _: a.Accept()),
    Verb("reject", tr("Turn the work order down"), lambda _: a.Reject()),
    Verb(
        "union",
        tr("Answer the union card that you drew"),
        lambda _, join: a.Union(join),
        (Param("join", tr("Whether to join"), Kind.FLAG),),
    ),
    Verb(
        "dues",
        tr("Choose whether to pay union dues when they fall due, or forfeit"),
        lambda _, pay: a.Dues(pay),
        (Param("pay", tr("Whether to pay"), Kind.FLAG),),
    ),
    Verb(
        "call",
        tr("Name the captain for a subspace call"),
        lambda _, player: a.Call(player),
        (PLAYER,),
    ),
    Verb(
        "choose",
        tr("Answer the card that you drew"),
        _choose,
        (Param("answer", tr("Which answer"), suggest=_answers),),
    ),
    Verb("roll", tr("Roll two dice to move"), lambda _: a.Roll()),
    Verb("stay", tr("End your turn without moving"), lambda _: a.Stay()),
    Verb(
        "move",
        tr("End your move on an exact square"),
        lambda view, square: a.Move(_square(view, square)),
        (Param("square", tr("A square such as C7, or a planet"), suggest=_squares_in_reach),),
    ),
    Verb(
        "head",
        tr("Set a course, flown by the best odds until you dock there"),
        lambda view, planet: o.Head(words.read_planet(view, planet)),
        (PLANET,),
    ),
    Verb("forfeit", tr("Give up cargo whose dock charge you cannot pay"), lambda _: a.Forfeit()),
    Verb("orders deliver", tr("Deliver what I carry, and look for more"), lambda _: o.Deliver()),
    Verb("orders cancel-course", tr("Fly by hand again"), lambda _: o.CancelCourse()),
    Verb(
        "orders accept-jobs",
        tr("Accept plain jobs by a rule, and reject the rest"),
        _take_jobs,
        (
            Param(
                "least_fee",
                tr("The least that it pays, after its dock charge"),
                Kind.NUMBER,
                required=False,
                most=LARGEST_FEE,
            ),
            Param(
                "sectors",
                tr("Only to these sectors, with commas between"),
                required=False,
                suggest=lambda view: _named(view.pack, view.pack.sectors),
            ),
        ),
    ),
    Verb("orders ask-jobs", tr("Ask me about each job"), lambda _: o.AskJobs()),
    Verb(
        "orders special-jobs",
        tr("Say in advance how to answer rush jobs, bulky loads or contraband"),
        lambda _, kind, answer: o.AnswerJobs(o.JobKind(kind), o.Answer(answer)),
        (
            Param("kind", tr("Which kind of job"), choices=tuple(o.JobKind)),
            Param(
                "answer", tr("With yes, only those worth taking are taken"), choices=tuple(o.Answer)
            ),
        ),
    ),
    Verb(
        "orders cards",
        tr("Say in advance how to answer a card that offers a choice"),
        lambda _, answer: o.AnswerCards(o.CardPlan(answer)),
        (Param("answer", tr("With kind, no bad deed is ever done"), choices=tuple(o.CardPlan)),),
    ),
    Verb(
        "orders permit",
        tr("Buy a permit as soon as I can afford it"),
        lambda view, permit, wanted=True: o.WantPermit(_permit(view, permit), wanted),
        (PERMIT, WANTED),
    ),
    Verb(
        "orders union",
        tr("Say in advance whether to join the union"),
        lambda _, answer: o.JoinUnion(o.Answer(answer)),
        (Param("answer", tr("Whether to join"), choices=tuple(o.Answer)),),
    ),
    Verb(
        "orders style",
        tr("Take up a ready-made set of orders"),
        lambda _, name: o.Style(o.StyleName(name)),
        (Param("name", tr("Which"), choices=tuple(o.StyleName)),),
    ),
    Verb("orders clear", tr("Clear all standing orders"), lambda _: o.ClearOrders()),
    *expanded.VERBS,
]

RULINGS: list[Verb[View]] = [
    Verb(
        "grant",
        tr("Star Truck: give a captain credits"),
        lambda _, player, amount: a.Grant(player, amount),
        (PLAYER, AMOUNT),
    ),
    Verb(
        "fine",
        tr("Star Truck: take credits from a captain"),
        lambda _, player, amount: a.Fine(player, amount),
        (PLAYER, AMOUNT),
    ),
    Verb(
        "permit issue",
        tr("Star Truck: give a captain a permit"),
        lambda view, player, permit: a.Issue(player, _permit(view, permit)),
        (PLAYER, PERMIT),
    ),
    Verb(
        "permit revoke",
        tr("Star Truck: take a permit away"),
        lambda view, player, permit: a.Revoke(player, _permit(view, permit)),
        (PLAYER, PERMIT),
    ),
    Verb(
        "tow",
        tr("Star Truck: move a truck to a free square"),
        lambda view, player, square: a.Tow(player, _square(view, square)),
        (PLAYER, Param("square", tr("A square such as C7, or a planet"), suggest=_planets)),
    ),
    Verb(
        "work-order",
        tr("Star Truck: put a job of your own on top of the deck"),
        _post,
        (
            Param("cargo", tr("What is to be hauled, in up to 32 characters")),
            Param("to", tr("The planet that it goes to"), suggest=_planets),
            Param("fee", tr("What it pays"), Kind.NUMBER, least=1, most=LARGEST_FEE),
            Param("dock", tr("Its dock charge"), Kind.NUMBER, required=False, most=LARGEST_FEE),
            Param("permit", tr("A permit that it needs"), required=False, suggest=PERMIT.suggest),
        ),
    ),
]


def _flag(name: str, about: str) -> Param:
    return Param(name, about, Kind.FLAG, required=False, most=1)


def _limit(name: str, about: str, least: int, most: int, kind: Kind = Kind.NUMBER) -> Param:
    return Param(name, about, kind, required=False, least=least, most=most)


OPTIONS = [
    _limit("rounds", tr("End after this many rounds (20 if no limit is set)"), 1, MOST_ROUNDS),
    _limit("wealth", tr("End when a captain is worth this much"), 2500, 1_000_000),
    _limit("deck_passes", tr("End after this many times through the deck"), 1, 50),
    _limit(
        "time_limit",
        tr("End after this long, such as 45m or 2 weeks"),
        60,
        365 * 86400,
        Kind.DURATION,
    ),
    _flag("union", tr("Play with the trade union (on by default)")),
    _limit("dock_limit", tr("Turns that a truck may end on one planet"), 1, 20),
    *(_flag(expansion.name, expansion.blurb) for expansion in expanded.EXPANSIONS),
    _flag("overlap", tr("Play in shifts, so that nobody waits for anybody")),
    _limit("shift", tr("Turns in a shift, with overlap (4 by default)"), 1, LONGEST_SHIFT),
]
