"""Phrases that several screens share."""

from functools import lru_cache

from engine.names import fold
from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation
from engine.star_truck.pack import Choice, Pack, Perk, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.state import MEMBERSHIP_FEE, PERMIT_PRICE, PERMIT_REFUND, SEARCH_ODDS
from engine.star_truck.view import Truck, View
from render.escaping import plain
from render.language import Phrase, local, number, tr, trn
from render.pack_words import pack_text
from render.screen import BoardStyle
from render.verbs import Kind, Param, pick

MARKERS = {
    "red": ("🚒", Phrase("Red rig")),
    "yellow": ("🚕", Phrase("Yellow cab")),
    "blue": ("🚙", Phrase("Blue pickup")),
    "green": ("🚜", Phrase("Tractor")),
    "orange": ("🚚", Phrase("Box van")),
    "white": ("🚐", Phrase("White van")),
    "rocket": ("🚀", Phrase("Rocket")),
    "saucer": ("🛸", Phrase("Saucer")),
}
SPARE_EMOJI = "🌍🏦🏢👑🌋🔥🧲🔩🌊🌴☔🌿⛽🌕🌵🏡"
"""For the planets of a pack that gives them none."""
PLAYER = Param("player", tr("Which captain"), Kind.SEAT)
WANTED = Param("wanted", tr("False takes it off the list"), Kind.FLAG, required=False)


@lru_cache(maxsize=64)
def planet_emoji(pack: Pack) -> dict[str, str]:
    used = {planet.emoji[:1] for planet in pack.planets}
    spare = (emoji for emoji in SPARE_EMOJI if emoji not in used)
    return {planet.name: planet.emoji or next(spare) for planet in pack.planets}


def control_emoji(pack: Pack, planet: str | None, style: BoardStyle) -> str | None:
    """Return a planet's emoji for a control. Discord refuses a symbol that it does not know."""
    emoji = planet_emoji(pack)[planet] if planet and style is BoardStyle.EMOJI else ""
    return emoji if len(emoji) == 1 else None


def named(pack: Pack, planet: str, style: BoardStyle = BoardStyle.EMOJI) -> str:
    """Name a planet with what finds it on the map: its emoji, or else its square."""
    if style is BoardStyle.EMOJI:
        return f"{planet_emoji(pack)[planet]}\N{NO-BREAK SPACE}{plain(planet)}"
    return plain(planet_label(pack, planet))


def located(pack: Pack, planet: str, style: BoardStyle) -> str:
    """Name a planet with its square too, for where its emoji is not in sight."""
    label = plain(planet_label(pack, planet))
    emoji = style is BoardStyle.EMOJI
    return f"{planet_emoji(pack)[planet]}\N{NO-BREAK SPACE}{label}" if emoji else label


def planet_label(pack: Pack, planet: str) -> str:
    return f"{planet} ({pack.board.names[pack.square_of[planet]]})"


def read_planet(view: View, typed: str) -> str:
    pack = view.pack
    by_square = {fold(planet.square): planet.name for planet in pack.planets}
    return by_square.get(fold(typed)) or pick(typed, {p: p for p in pack.square_of}, tr("planet"))


def place(pack: Pack, square: int) -> str:
    planet = pack.planet_at.get(square)
    return plain(planet_label(pack, planet)) if planet else pack.board.names[square]


def percent(odds: float) -> str:
    return tr("{number}%", number=round(100 * odds))


def signed(amount: int) -> str:
    return ("+" if amount >= 0 else "\N{MINUS SIGN}") + number(abs(amount))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def marked(mark: str, text: str, style: BoardStyle) -> str:
    return f"{mark} {text}" if style is BoardStyle.EMOJI else text


def papers(pack: Pack, truck: Truck) -> str:
    cards = [pack_text(pack, permit) for permit in truck.permits] + [
        tr("union card")
    ] * truck.member
    return ", ".join(cards) or tr("no permits")


def _perk_effects(perk: Perk, in_sector: bool) -> list[str]:
    said = []
    if perk.bonus and in_sector:
        said.append(tr("Deliveries there pay +{bonus}.", bonus=number(perk.bonus)))
    elif perk.bonus:
        said.append(tr("Every delivery pays +{bonus}.", bonus=number(perk.bonus)))
    if perk.rush_bonus:
        said.append(tr("Rush jobs pay +{bonus}.", bonus=number(perk.rush_bonus)))
    if perk.bulky_bonus:
        said.append(tr("Bulky loads pay +{bonus}.", bonus=number(perk.bulky_bonus)))
    if perk.free_docking:
        said.append(tr("No dock charges."))
    if perk.halves_fines:
        said.append(tr("Contraband fines are halved."))
    if in_sector and perk != Perk(perk.permit, perk.bonus):
        said.append(tr("Only for jobs to that sector."))
    return said


def perk_of(pack: Pack, permit: str) -> str:
    """Say what a permit does besides opening jobs, in text that needs no escaping."""
    perks = (perk for perk in pack.perks if perk.permit == permit)
    return " ".join(said for perk in perks for said in _perk_effects(perk, permit in pack.sectors))


def unlocks(view: View, permit: str) -> str:
    """Say what a permit would do for the seat."""
    me, union = view.me, view.options.union
    needing = [job for job in view.pack.work_orders if permit in job.permits]
    now = sum(not unmet(job, (*me.permits, permit), me.member, union) for job in needing)
    if later := len(needing) - now:
        jobs = trn(
            "Opens {n} job, and {later} more with another permit or the union.",
            "Opens {n} jobs, and {later} more with another permit or the union.",
            now,
            later=later,
        )
    else:
        jobs = trn("Opens {n} job.", "Opens {n} jobs.", now)
    return f"{perk_of(view.pack, permit)} {jobs}".strip()


def late_after(view: View, planet: str | None) -> list[WorkOrder]:
    """Return the rush jobs that ending this turn here would make late."""
    return [job for job in view.cargo.values() if job.rush == 1 and job.to != planet]


def label(view: View, action: Action) -> str:
    """Name a move for its button, with what it gains or risks."""
    match action:
        case a.Launch(planet):
            return tr("Launch from {planet}", planet=planet)
        case a.Marker(marker):
            return MARKERS[marker][1]()
        case a.Buy(permit):
            return tr("Buy {permit} ({price})", permit=local(view.pack, permit), price=PERMIT_PRICE)
        case a.Sell(permit):
            return tr(
                "Sell {permit} ({price})", permit=local(view.pack, permit), price=PERMIT_REFUND
            )
        case a.Abandon(card):
            return tr("Abandon {cargo}", cargo=local(view.pack, view.cargo[card].cargo))
        case a.Draw():
            return dotted(tr("Draw a Job card"), _no_room(view))
        case a.Accept() if view.offer:
            return dotted(tr("Accept"), *catches(view, view.offer))
        case a.Reject():
            return tr("Reject")
        case a.Choose(choice) if view.question:
            answer = view.question.choices[choice - 1]
            return dotted(local(view.pack, answer.label), *_costs(view, answer))
        case a.Union(join):
            return tr("Join the union ({fee})", fee=MEMBERSHIP_FEE) if join else tr("Stay out")
        case a.Roll():
            odds = navigation.odds_of_docking(view, navigation.payable(view))
            return tr("Roll · {odds} to deliver", odds=percent(odds)) if odds else tr("Roll")
        case a.Forfeit():
            pay = sum(job.pay for job in view.cargo.values() if job.to == view.planet)
            return dotted(tr("Give up the cargo"), signed(-pay))
        case a.Move(name):
            square = view.pack.board.squares[name]
            return dotted(_move_label(view, square), perils(view, square))
        case _ if view.rounds_left == 1:
            return dotted(tr("Finish here"), lateness(view, None))
        case _:
            stay = tr("Stay for a card") if view.planet else tr("Hold position")
            return dotted(stay, lateness(view, None))


def _no_room(view: View) -> str:
    return tr("hold full") if view.free_bays < 1 else ""


def catches(view: View, job: WorkOrder) -> list[str]:
    dumped = sum(view.cargo[card].pay for card in view.left_behind(job))
    return [
        tr("dumps {pay}", pay=number(dumped)) if view.left_behind(job) else "",
        tr("{amount} if late", amount=signed(-job.late)) if job.late else "",
        tr("{amount} if caught", amount=signed(-job.fine)) if job.fine else "",
    ]


def late_if_grounded(view: View, choice: Choice) -> str:
    """Give the penalty that an answer brings by keeping the truck from flying."""
    given = view.cheapest if choice.spoils_cargo else None
    late = [job for job in late_after(view, None) if job is not given]
    return _late(late) if choice.grounds else ""


def _costs(view: View, choice: Choice) -> list[str]:
    rivals = len(view.seated) - 1
    credits = choice.credits + choice.per_cargo * len(view.cargo) + min(choice.prizes, default=0)
    credits += min(choice.from_each_rival, 0) * rivals
    given = view.cheapest if choice.spoils_cargo else None
    return [
        signed(credits) if credits < 0 else "",
        tr("dumps {pay}", pay=number(given.pay)) if given else "",
        late_if_grounded(view, choice) or (tr("no flight") if choice.grounds else ""),
    ]


def _late(jobs: list[WorkOrder]) -> str:
    penalty = sum(job.late for job in jobs)
    return tr("{amount} late", amount=signed(-penalty)) if penalty else ""


def lateness(view: View, square: int | None) -> str:
    return _late(late_after(view, None if square is None else view.pack.planet_at.get(square)))


def perils(view: View, square: int) -> str:
    """Say what ending a flight on this square costs or risks: a search, a cargo, a penalty."""
    planet, said = view.pack.planet_at.get(square), []
    if planet and (fine := sum(job.fine for job in view.cargo.values())):
        odds = percent(1 / SEARCH_ODDS)
        said.append(tr("{odds} search, {fine}", odds=odds, fine=signed(-fine)))
    if planet and navigation.landing(view, planet).lost:
        said.append(tr("risks a cargo"))
    return dotted(*said, lateness(view, square))


def next_odds(view: View, square: int) -> float:
    """Return the chance that the roll after ending on this square can make a delivery."""
    lasting = {job.to for job in view.cargo.values() if job.rush != 1}
    planets = lasting & navigation.payable(view).keys()
    return navigation.odds_of_docking(view, planets, square) if view.rounds_left > 1 else 0


def _move_label(view: View, square: int) -> str:
    planet = view.pack.planet_at.get(square)
    if planet is None:
        name, odds = view.pack.board.names[square], next_odds(view, square)
        if odds:
            return tr("Wait at {square} · {odds} next", square=name, odds=percent(odds))
        return tr("Fly to {square}", square=name)
    landing = navigation.landing(view, planet)
    if landing.delivered:
        return tr("Deliver at {planet} · {pay}", planet=planet, pay=signed(landing.pay))
    dock = tr("Dock at {planet}", planet=planet)
    if landing.lost or view.rounds_left == 1 or any(job.fine for job in view.cargo.values()):
        return dock
    full = _no_room(view)
    if odds := next_odds(view, square):
        return dotted(tr("Via {planet} · {odds} next", planet=planet, odds=percent(odds)), full)
    return dotted(dock, full) if full else tr("Find work at {planet}", planet=planet)
