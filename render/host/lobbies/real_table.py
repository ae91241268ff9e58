"""Where to go after the guided game, when no table can open on the spot."""

from collections.abc import Sequence
from typing import NamedTuple

from render.escaping import plain
from render.host.buttons import link_to
from render.host.layout import small
from render.host.lobbies.lobby_controls import Sit
from render.host.lobbies.pace import Pace, pace_line
from render.language import Phrase, tr, trn
from render.screen import Button, Look, Screen, button, button_rows
from render.wording import lines, paragraphs

LOBBIES_SHOWN = 3
SERVERS_SHOWN = 3

BY_DM = Phrase("A table with other people is played in a server.")


class Offer(NamedTuple):
    whereabouts: str
    server: str
    """Its name, unless the reader is there."""
    label: str
    free_seats: int
    pace: Pace


class Place(NamedTuple):
    server: str
    guild: int
    channel: int | None


def _offer(number: int, offer: Offer) -> str:
    free = trn("{n} seat free", "{n} seats free", offer.free_seats)
    facts = " · ".join(filter(None, [offer.whereabouts, plain(offer.server), free]))
    return lines(f"**{number}.** {facts}", small(pace_line(offer.pace)))


def _screen(why: str, lobbies: Sequence[Offer], step: str, ways: Sequence[Button]) -> Screen:
    listing = lines(*(_offer(number, offer) for number, offer in enumerate(lobbies, 1)))
    joins = [
        Sit(offer.label).button(tr("Join {number}", number=number), Look.GO)
        for number, offer in enumerate(lobbies, 1)
    ]
    return Screen(paragraphs(why, listing, step), rows=[*button_rows(joins), *button_rows(ways)])


def _way(label: str, place: Place) -> Button:
    if place.channel:
        return link_to(label, place.guild, place.channel)
    return button(label, f"https://discord.com/channels/{place.guild}", Look.LINK)


def in_this_server(
    why: str, game: str, lobbies: Sequence[Offer], places: Sequence[Place]
) -> Screen:
    step = tr("To open a table, use `/new {game}` in a free channel for games.", game=game)
    return _screen(why, lobbies, step, [_way(tr("Go to the channel"), place) for place in places])


def in_a_server(
    why: str, game: str, lobbies: Sequence[Offer], places: Sequence[Place], invite: str
) -> Screen:
    if not places:
        step = tr(
            "Use `/new {game}` in any server that I am in, or add me to one of yours.", game=game
        )
        return _screen(why, lobbies, step, [button(tr("Add me to a server"), invite, Look.LINK)])
    step = tr("To open a table, go to a server and use `/new {game}`.", game=game)
    ways = [_way(tr("Go to {server}", server=p.server), p) for p in places[:SERVERS_SHOWN]]
    return _screen(why, lobbies, step, ways)
