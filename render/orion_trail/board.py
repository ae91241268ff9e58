"""The race, the trail and the crew line, in three styles."""

from engine.orion_trail.pack import Station
from engine.orion_trail.standing import front_runner, sure_winner
from engine.orion_trail.state import LEG, Step
from engine.orion_trail.view import View
from render.escaping import Names
from render.language import choice, tr, trn
from render.orion_trail import marks, trail, words
from render.screen import BoardStyle, Note, Screen
from render.wording import lines, ordinal, paragraphs


def furthest_first(view: View) -> list[int]:
    """Return the seats in play."""
    seats = (seat for seat, ship in enumerate(view.ships) if not ship.removed)
    return sorted(seats, key=lambda seat: (-view.ships[seat].position, view.ships[seat].arrival))


def _lane(view: View, seat: int, style: BoardStyle) -> str:
    if style is BoardStyle.PROSE:
        return ""
    emoji = style is BoardStyle.EMOJI
    # One cell a step. Dots are narrow enough for the whole trail to fit a phone, as emoji are not.
    ship, step, station, finish = (
        (marks.SHIPS[seat], "•", marks.STATION, marks.FINISH) if emoji else ">-+|"
    )
    here = view.ships[seat].position
    lane = [step if cell % LEG else station for cell in range(view.options.orion)] + [finish]
    lane[here] = ship
    if not emoji:
        lane[:here] = "=" * here
    return "".join(lane) if emoji else f"`{''.join(lane)}`"


def _where(view: View, seat: int) -> str:
    ship = view.ships[seat]
    if ship.arrival:
        points = ship.score(view.round).total
        return trn(
            "arrived {place}, {n} point",
            "arrived {place}, {n} points",
            points,
            place=ordinal(ship.arrival),
        )
    return tr("step {step} of {orion}", step=ship.position, orion=view.options.orion)


def _doing(view: View, seat: int) -> str:
    ship = view.ships[seat]
    if view.step is Step.OVER or ship.arrival:
        return ""
    if ship.played:
        return tr("plays {card}", card=words.crew_text(view.pack, ship.played))
    if not view.ready[seat]:
        return ""
    return tr("has flown") if view.options.overlap else tr("has chosen")


def _race(view: View, names: Names, style: BoardStyle) -> str:
    rows = []
    for seat in furthest_first(view):
        name = marks.marked(marks.SHIPS[seat], f"**{names[seat]}**", style)
        said = filter(None, [name, _where(view, seat), _doing(view, seat)])
        rows += [(", " if style is BoardStyle.PROSE else " · ").join(said)]
        rows += [_lane(view, seat, style), f"-# {words.hold(view.ships[seat].stock, style)}"]
    return lines(*rows)


def _stakes(view: View, names: Names) -> str:
    """Say how first place stands once a ship is in, and until then who lost a card to whom."""
    if view.ending:
        return ""
    if (winner := sure_winner(view)) is not None:
        return tr("**First place is settled:** nobody can catch {name}.", name=names[winner])
    if (leader := front_runner(view)) is not None:
        return tr("A full hold could still beat {name}.", name=names[leader])
    return lines(
        *(
            tr(
                "{name} snatched {card} from {rival}.",
                name=names[snatch.taker],
                card=words.crew_text(view.pack, snatch.card),
                rival=names[snatch.loser],
            )
            for snatch in view.snatches
        )
    )


def _ships(view: View, names: Names) -> str:
    return lines(
        *(
            tr(
                "{name} flies the {ship}, on {level}.",
                name=names[seat],
                ship=words.HULLS[view.ships[seat].hull](),
                level=choice(view.ships[seat].difficulty),
            )
            for seat in furthest_first(view)
        )
    )


def _trail(view: View, names: Names, style: BoardStyle) -> str:
    """List the face-up steps from the last ship on."""
    rear = min((ship.position for ship in view.ships if ship.racing), default=view.options.orion)
    rows = []
    for position in range(rear, len(view.trail)):
        here = [seat for seat in furthest_first(view) if view.ships[seat].position == position]
        row = trail.step(view, position, style)
        ships = "".join(marks.SHIPS[seat] for seat in here)
        who = marks.marked(ships, f"**{names.of(here)}**", style)
        rows.append(f"{row}: {who}" if here else row)
        if isinstance(station := view.space(position), Station):
            rows.append(f"-# {words.prices(station)}")
    return lines(*rows)


def board(view: View, names: Names, style: BoardStyle, brief: bool = False) -> Screen:
    text = paragraphs(_stakes(view, names), _race(view, names, style))
    if brief:
        return Screen(text)
    notes = []
    if view.step is not Step.OVER:
        line = (words.crew(view.pack, view.pack.crew_card[card], style) for card in view.line)
        notes += [
            Note(tr("The trail, and who helps"), _trail(view, names, style)),
            Note(tr("The crew line, from the front"), lines(*line)),
        ]
    ships = _ships(view, names)
    if style is BoardStyle.EMOJI:
        key = (marks.marked(mark, choice(each), style) for each, mark in marks.RESOURCES.items())
        ships = lines(ships, "-# " + " · ".join(key))
    return Screen(text, [*notes, Note(tr("Ships"), ships)])
