"""A player's private panel: the choice in front of them, and what bears on it."""

from engine.orion_trail.actions import Boost, Choose, Fly, Keep, PickDifficulty, PickShip
from engine.orion_trail.pack import CrewCard, EventCard, Station
from engine.orion_trail.standing import cannot_win, sure_winner
from engine.orion_trail.state import Step
from engine.orion_trail.stock import ONE_FUEL, Resource
from engine.orion_trail.view import View
from render.escaping import plain
from render.fitting import clip
from render.language import choice, tr, trn
from render.orion_trail import board, forecast, marks, order_pages, ranking, trail, words
from render.orion_trail.answers import sequel, worthwhile
from render.orion_trail.controls import TrailSight, card_button, controls, may_fly_home
from render.pack_words import flavour, pack_text
from render.presenter import ORDERS_PAGE
from render.screen import BoardStyle, Note, Screen, button_rows
from render.wording import lines, paragraphs

NAME_IN_A_ROW = 16


def hand(view: View) -> Screen:
    if not view.me.racing:
        return Screen(tr("Your crew has gone ashore, and you have no more cards to play."))
    cards = [view.pack.crew_card[card] for card in view.hand]
    held = lines(
        tr("**Your crew cards**"), *(words.crew(view.pack, card, BoardStyle.TEXT) for card in cards)
    )
    moves = [move for move in worthwhile(view) if isinstance(move, Choose)]
    if not moves:
        return Screen(held)
    road = lines(
        trail.ahead(view, BoardStyle.TEXT),
        *(
            f"**{pack_text(view.pack, card.name)}:** {forecast.flight(view, card)}"
            for card in cards
        ),
        forecast.assumption(view),
        tr("-# Your choice is final.")
        if view.options.overlap
        else tr("-# Your choice is final once everyone has chosen."),
    )
    buttons = [card_button(view, move) for move in moves]
    return Screen(held, [Note("", road)], button_rows(buttons))


def panel(sight: TrailSight, name: str) -> Screen:
    view, style = sight.view, sight.style
    if name.startswith(ORDERS_PAGE):
        return order_pages.page_of(view, sight.orders, style, name)
    if name.startswith(ranking.RANK_PAGE) and (asked := ranking.page_of(view, style, name)):
        return asked
    if view.me.removed:
        return Screen()
    if view.moving:
        text = _question(view, style)
    elif worthwhile(view):
        text = _choice(sight)
    else:
        road = order_pages.road(view, sight.orders, style)
        text = lines(_waiting(view), _remark(view), _standing(sight), _race(sight), road)
    hold = words.hold(view.me.stock, style, named=not view.moving and view.round == 1)
    if view.moving and view.market:
        hold = words.hold_and_room(view.me.stock, view.me.capacity, style)
    return Screen(paragraphs(text, hold if view.moving else f"-# {hold}"), rows=controls(sight))


def _remark(view: View) -> str:
    """A crew card's flavour is kept for a screen with nothing to decide."""
    if view.step is Step.OVER or not (view.me.played and view.crew.flavour):
        return ""
    name, remark = (pack_text(view.pack, text) for text in (view.crew.name, view.crew.flavour))
    return f"-# **{name}:** {remark}"


def _race(sight: TrailSight) -> str:
    view, style, said = sight.view, sight.style, []
    for seat in board.furthest_first(view):
        name = tr("You") if seat == view.seat else plain(clip(sight.names.raw[seat], NAME_IN_A_ROW))
        place = f"{name}\u00a0**{view.ships[seat].position}**"
        said.append(marks.marked(marks.SHIPS[seat], place, style))
    if style is BoardStyle.EMOJI:
        return "-# " + " · ".join([*said, f"{marks.FINISH}\u00a0{view.options.orion}"])
    return tr("Steps of {orion}: {ships}", orion=view.options.orion, ships=", ".join(said))


def _standing(sight: TrailSight) -> str:
    view = sight.view
    if sure_winner(view) == view.seat:
        return tr("**Nobody can catch you.**")
    if view.ending or not cannot_win(view, view.me):
        return ""
    return tr("**First place is out of your reach.**")


def _snatched(sight: TrailSight) -> str:
    view = sight.view
    return lines(
        *(
            tr(
                "**{name} snatched {card} from you.**",
                name=sight.names[snatch.taker],
                card=words.crew_text(view.pack, snatch.card),
            )
            for snatch in view.snatches
            if snatch.loser == view.seat
        )
    )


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
    if not me.played:
        return tr("**You have flown your last round.**")
    if view.step is not Step.FLOWN:
        card = pack_text(view.pack, view.crew.name)
        return tr("**You are playing {card}**, and fly when the lower numbers have.", card=card)
    if not view.to_orion:
        return tr("**You have reached Orion!** You learn your place when everyone has flown.")
    return tr("**You have flown**, in secret. Rivals are shown as they began the round.")


def _choice(sight: TrailSight) -> str:
    view, style = sight.view, sight.style
    if view.chosen:
        card = words.crew_text(view.pack, view.chosen)
        ask = tr("**You chose {card}.** Change it until all have chosen.", card=card)
    elif any(sequel(view, move) for move in worthwhile(view)):
        ask = tr("**Choose crew.** A boost is 1 fuel.")
    elif view.card_is_final:
        ask = tr("**Choose your crew** (final).")
    elif view.step is Step.CHOOSE:
        ask = tr("**Choose your crew.**")
    else:
        ask = tr("**Choose your crew** for next round.")
    fitted = ""
    if any(isinstance(move, PickShip | PickDifficulty) for move in view.legal):
        ship, level = words.HULLS[view.me.hull](), choice(view.me.difficulty)
        fitted = tr("-# You fly the {ship}, on {level}.", ship=ship, level=level)
    cards = (_card(view, view.pack.crew_card[card], style) for card in view.hand)
    news = lines(_snatched(sight), _standing(sight))
    offer = "" if may_fly_home(sight) else order_pages.offer_in_words(view, sight.orders)
    return lines(
        *((news, ask) if news else (ask, fitted or _race(sight))),
        trail.ahead(view, style),
        *cards,
        forecast.assumption(view),
        offer,
    )


def _card(view: View, card: CrewCard, style: BoardStyle) -> str:
    name = f"**{pack_text(view.pack, card.name)}** #{card.number}"
    boosted = ""
    if Choose(card.number) in view.legal and sequel(view, Choose(card.number)):
        odds = forecast.flight(view, card, boost=True)
        boosted = tr("-# Boosted: {odds}", odds=odds)
        if style is BoardStyle.EMOJI:
            boosted = f"-# {marks.marked(marks.RESOURCES[Resource.FUEL], odds, style)}"
    return lines(
        marks.marked(marks.SYMBOLS[card.symbol], name, style),
        f"-# {words.talents(card)}",
        f"-# {forecast.flight(view, card)}",
        boosted,
        forecast.first_roll(view, Choose(card.number)),
    )


def _question(view: View, style: BoardStyle) -> str:
    match view.step:
        case Step.START:
            return _setting_off(view, style)
        case Step.UNDER_WAY:
            return _under_way(view, style)
        case Step.ROLLED:
            return _rolled(view, style)
        case Step.OFFER:
            ask = tr(
                "**{place}: trade {pay} for {gain}?**",
                place=trail.name(view, view.me.position, style),
                pay=words.amounts(view.effect.pay),
                gain=words.amounts(words.received(view)),
            )
            return lines(ask, flavour(view.pack, view.effect.text))
    return lines(_market(view, style), ranking.question(view, style))


def _rolled(view: View, style: BoardStyle) -> str:
    stock, position = view.me.stock, view.me.position
    place = trail.numbered(position, trail.name(view, position, style))
    then = sequel(view, Keep())
    onward = _next_step(then, style) if then and then.step is Step.UNDER_WAY else []
    said = [
        tr("**{place}: you rolled {face}.**", place=place, face=view.roll),
        "" if onward else flavour(view.pack, view.effect.text),
        tr("**Keep it:** {result}", result=forecast.consequence(view, view.effect, stock, 0)),
    ]
    if view.reroll_can_gain:
        said += [tr("**Reroll:**"), forecast.table(view, view.event, stock.less(ONE_FUEL), 0)]
    return lines(*said, *onward)


def _market(view: View, style: BoardStyle) -> str:
    if view.market is None:
        return ""
    station = trail.name(view, view.me.position, style)
    return tr("**{station}** prices: {prices}.", station=station, prices=words.prices(view.market))


def _setting_off(view: View, style: BoardStyle) -> str:
    crew = view.crew
    card = marks.marked(marks.SYMBOLS[crew.symbol], pack_text(view.pack, crew.name), style)
    boosted = forecast.flight(view, crew, boost=True)
    boost = tr("-# Boosted to {speed}: {odds}", speed=crew.speed + 1, odds=boosted)
    return lines(
        _market(view, style),
        tr("**{card}**, speed {speed}", card=card, speed=view.speed),
        f"-# {forecast.flight(view, crew)}" if not view.boosted else "",
        boost if Boost() in view.legal else "",
        forecast.first_roll(view, Fly()),
        trail.ahead(view, style, view.speed + (Boost() in view.legal)),
    )


def _next_step(view: View, style: BoardStyle) -> list[str]:
    position = view.me.position
    here, ahead = view.space(position), view.space(position + 1)
    said = []
    if isinstance(here, Station):
        station, prices = trail.name(view, position, style), words.prices(here)
        said.append(tr("Stop to shop at {station}: {prices}.", station=station, prices=prices))
    place = trail.numbered(position + 1, trail.name(view, position + 1, style))
    if isinstance(ahead, EventCard):
        helped = ahead.symbol == view.crew.symbol
        said += [
            tr("Next: **{place}**, crew helps", place=place)
            if helped
            else tr("Next: **{place}**", place=place),
            forecast.table(view, ahead, view.me.stock, 1),
        ]
    else:
        said.append(tr("Next: **{place}**, no roll", place=place))
    return said


def _under_way(view: View, style: BoardStyle) -> str:
    ask = trn("**Fly on?** {n} step left.", "**Fly on?** {n} steps left.", view.steps_left)
    said = [ask, *_next_step(view, style)]
    if later := trail.positions_ahead(view, min(view.steps_left, 3))[1:]:
        places = ", ".join(trail.name(view, each, style) for each in later)
        return paragraphs(lines(*said), tr("-# Then: {places}", places=places))
    return lines(*said)
