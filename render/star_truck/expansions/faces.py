"""The four expansions together, as the rest of the renderer uses them."""

from dataclasses import replace
from functools import lru_cache

from engine.notation import Action
from engine.star_truck.actions import Move, Stay
from engine.star_truck.expansions.pirates.tactics import in_danger
from engine.star_truck.state import Options
from engine.star_truck.view import View
from render.star_truck import words
from render.star_truck.expansions import deals, investments, pirates, upgrades
from render.star_truck.expansions.face import Face
from render.verbs import Param, Refused, Verb

FACES = (deals.FACE, upgrades.FACE, pirates.FACE, investments.FACE)
NOT_IN_PLAY = "This table plays without {expansion}. `/new` can open one with `{expansion}: True`."


@lru_cache(maxsize=256)
def in_play(options: Options) -> tuple[Face, ...]:
    return tuple(face for face in FACES if getattr(options, face.name))


def label(view: View, action: Action) -> str:
    """Name any move, for its button."""
    for face in in_play(view.options):
        if said := face.label(view, action):
            return said
    end = view.pack.board.squares[action.square] if isinstance(action, Move) else view.me.square
    raided = isinstance(action, Move | Stay) and end is not None and in_danger(view, end)
    return words.label(view, action) + " (raid!)" * raided


def reason(view: View, action: Action) -> str:
    """Say why a captain would make one of the expansions' moves, or return ""."""
    return "".join(face.reason(view, action) for face in in_play(view.options))


def holdings(view: View, seat: int) -> list[str]:
    return [said for face in in_play(view.options) if (said := face.holdings(view, seat))]


def _only_in_play(face: Face, verb: Verb[View]) -> Verb[View]:
    """Every table offers the verb, but only some have its expansion."""

    def read(view: View, **options: object) -> Action:
        if face not in in_play(view.options):
            raise Refused(NOT_IN_PLAY.format(expansion=face.name))
        return verb.read(view, **options)

    def guarded(param: Param) -> Param:
        if (suggest := param.suggest) is None:
            return param
        return replace(
            param,
            suggest=lambda view: (
                suggest(view) if view.seat is not None and face in in_play(view.options) else []
            ),
        )

    return replace(verb, read=read, params=tuple(map(guarded, verb.params)))


VERBS = [_only_in_play(face, verb) for face in FACES for verb in face.verbs]
