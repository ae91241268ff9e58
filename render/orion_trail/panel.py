"""A player's private panel: the choice in front of them, and what bears on it."""

from engine.orion_trail.actions import Boost, Choose, PickDifficulty, PickShip
from engine.orion_trail.pack import CrewCard, EventCard, Station
from engine.orion_trail.state import Step
from engine.orion_trail.stock import ONE_FUEL
from engine.orion_trail.view import View
from render.language import choice, local, tr, trn
from render.orion_trail import board, forecast, marks, order_pages, ranking, trail, words
from render.orion_trail.controls import TrailSight, controls, move_button
from render.presenter import ORDERS_PAGE
from render.screen import BoardStyle, Screen, button_rows
from render.text import clip, lines, paragraphs, plain

NAME_IN_A_ROW = 16


def hand(view: View) -> Screen:
    if not view.me.racing:
        return Screen(tr("Your crew has gone ashore, and you have no more cards to play."))
    said = [tr("**Your crew cards**")]
    for card in map(view.pack.crew_card.__getitem__, view.hand):
        flavour = plain(local(card.flavour))
        said += [words.crew(card, BoardStyle.TEXT), f"-# {flavour}" if flavour else ""]
    moves = (move for move in view.legal if isinstance(move, Choose))
    return Screen(
        lines(*said), rows=button_rows([move_button(view, m, BoardStyle.TEXT) for m in moves])
    )


def panel(sight: TrailSight, name: str) -> Screen:
    view, style = sight.view, sight.style
    if name.startswith(ORDERS_PAGE):
        return order_pages.page_of(view, sight.orders, name)
    if name.startswith(ranking.RANK_PAGE) and (asked := ranking.page_of(view, style, name)):
        return asked
    if view.me.removed:
        return Screen()
    if view.moving:
        text = _question(view, style)
    else:
        text = _choice(sight) if view.legal else lines(_waiting(view), _race(sight))
    hold = words.hold(view.me.stock, style, named=not view.moving)
    if view.moving and view.market:
        hold = words.hold_and_room(view.me.stock, view.me.capacity, style)
    return Screen(paragraphs(text, hold if view.moving else f"-# {hold}"), rows=controls(sight))


def _race(sight: TrailSight) -> str:
    view, style, said = sight.view, sight.style, []
    for seat in board.standing(view):
        name = tr("You") if seat == view.seat else plain(clip(sight.names.raw[seat], NAME_IN_A_ROW))
        place = f"{name}\u00a0**{view.ships[seat].position}**"
        said.append(marks.marked(marks.SHIPS[seat], place, style))
    if style is BoardStyle.EMOJI:
        return "-# " + " · ".join([*said, f"{marks.FINISH}\u00a0{view.options.orion}"])
    return tr("Steps of {orion}: {ships}", orion=view.options.orion, ships=", ".join(said))


def _waiting(view: View) -> str:
    me = view.me
    if view.step is Step.OVER:
        return ""
    if me.arrival:
        return trn(
            "**You have reached Orion** with {n} point so far, and gain 1 each round.",
            "**You have reached Orion** with {n} points so far, and gain 1 each round.",
            me.score(view.round).total,
        )
    if view.step is not Step.FLOWN:
        card = plain(local(view.crew.name))
        return tr("**You are playing {card}**, and fly when the lower numbers have.", card=card)
    if not view.to_orion:
        return tr("**You have reached Orion!** You learn your place when everyone has flown.")
    return tr("**You have flown.** It stays secret until everyone has.")


def _choice(sight: TrailSight) -> str:
    view, style = sight.view, sight.style
    if view.chosen:
        card = plain(words.crew_name(view.pack, view.chosen))
        ask = tr("**You chose {card}.** Change it until all have chosen.", card=card)
    elif view.step is Step.CHOOSE:
        ask = tr("**Choose your crew.**")
    else:
        ask = tr("**Choose your crew** for next round.")
    fitted = ""
    if any(isinstance(move, PickShip | PickDifficulty) for move in view.legal):
        ship, level = words.HULLS[view.me.hull](), choice(view.me.difficulty)
        fitted = tr("-# You fly the {ship}, on {level}.", ship=ship, level=level)
    cards = (_card(view, view.pack.crew_card[card], style) for card in view.hand)
    return paragraphs(
        lines(ask, fitted or _race(sight), trail.ahead(view, style)),
        lines(*cards, order_pages.offer_in_words(view, sight.orders)),
    )


def _card(view: View, card: CrewCard, style: BoardStyle) -> str:
    name = f"**{plain(local(card.name))}** #{card.number}"
    faces = view.doom(view.space(view.me.position + 1), card, card.speed, view.me.stock)
    peril = tr("**Warning: {faces} in 6 first rolls kill your last settler.**", faces=faces)
    return lines(
        marks.marked(marks.SYMBOLS[card.symbol], name, style),
        f"-# {words.talents(card)}",
        f"-# {forecast.flight(view, card, card.speed)}",
        peril if faces else "",
    )


def _question(view: View, style: BoardStyle) -> str:
    match view.step:
        case Step.START:
            return _setting_off(view, style)
        case Step.UNDER_WAY:
            return _under_way(view, style)
        case Step.ROLLED:
            stock, place = view.me.stock, trail.name(view, view.me.position, style)
            return lines(
                tr("**{place}: you rolled {face}.**", place=place, face=view.roll),
                words.flavour(view.effect.text),
                tr(
                    "**Keep it:** {result}",
                    result=forecast.consequence(view, view.effect, stock, 0),
                ),
                tr("**Or reroll:**"),
                forecast.table(view, view.event, stock.less(ONE_FUEL), 0),
            )
        case Step.OFFER:
            ask = tr(
                "**{place}: trade {pay} for {gain}?**",
                place=trail.name(view, view.me.position, style),
                pay=words.amounts(view.effect.pay),
                gain=words.amounts(view.effect.gain),
            )
            return lines(ask, words.flavour(view.effect.text))
    return lines(_market(view, style), ranking.question(view, style))


def _market(view: View, style: BoardStyle) -> str:
    if view.market is None:
        return ""
    station = trail.name(view, view.me.position, style)
    return tr("**{station}** prices: {prices}.", station=station, prices=words.prices(view.market))


def _setting_off(view: View, style: BoardStyle) -> str:
    crew, ahead = view.crew, view.space(view.me.position + 1)
    card = marks.marked(marks.SYMBOLS[crew.symbol], plain(local(crew.name)), style)
    faces = view.doom(ahead, crew, view.speed, view.me.stock)
    peril = tr("**Warning: {faces} in 6 first rolls kill your last settler.**", faces=faces)
    boost = tr("-# A boost burns 1 fuel for speed {speed}.", speed=view.speed + 1)
    return lines(
        _market(view, style),
        tr("**{card}**, speed {speed}", card=card, speed=view.speed),
        boost if Boost() in view.legal else "",
        peril if faces else "",
        trail.ahead(view, style, view.speed + (Boost() in view.legal)),
    )


def _under_way(view: View, style: BoardStyle) -> str:
    position = view.me.position
    here, ahead = view.space(position), view.space(position + 1)
    said = [trn("**Fly on?** {n} step left.", "**Fly on?** {n} steps left.", view.steps_left)]
    if isinstance(here, Station):
        station, prices = trail.name(view, position, style), words.prices(here)
        said.append(tr("Stop to shop at {station}: {prices}.", station=station, prices=prices))
    place = trail.name(view, position + 1, style)
    if isinstance(ahead, EventCard):
        helped = ahead.symbol == view.crew.symbol
        said += [
            tr("Next: **{place}**, and your crew helps", place=place)
            if helped
            else tr("Next: **{place}**", place=place),
            forecast.table(view, ahead, view.me.stock, 1),
        ]
    else:
        said.append(tr("Next: **{place}**, with no roll", place=place))
    if later := trail.positions_ahead(view, min(view.steps_left, 3))[1:]:
        places = ", ".join(trail.name(view, each, style) for each in later)
        return paragraphs(lines(*said), tr("-# Then: {places}", places=places))
    return lines(*said)
