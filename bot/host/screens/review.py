"""The page of a review that a control asks for."""

from typing import Any

from bot.host.title import Title
from engine.futures import state_of
from engine.review import Decision
from render.host.tables import review as words
from render.host.tables.review import Moment, Page, Reading, Reviewing
from render.presenter import Sight
from render.screen import BoardStyle, Screen


def _moment(title: Title, pack: Any, r: Reading, style: BoardStyle, decision: Decision) -> Moment:
    game = title.game
    view = game.view(pack, state_of(game, decision.position), r.seat)
    played = game.moves.read(decision.played)
    sight = Sight(view, game.orders_type(), r.names, style, played, suggestions=False)
    return Moment(decision, sight, played, [game.moves.read(a.action) for a in decision.others])


def review_page(title: Title, pack: Any, r: Reading, style: BoardStyle, asked: Reviewing) -> Screen:
    decisions, n = words.decisions_of(r.result), asked.decision
    if asked.page is Page.SCORE:
        return words.score(r)
    if asked.page is Page.VERDICT or n not in range(len(decisions)):
        return words.verdict(r)
    moment = _moment(title, pack, r, style, decisions[n])
    if asked.page is Page.DECISION:
        return words.decision(r, moment, n)
    if 0 < asked.answer <= len(moment.others) + 1:
        return words.compared(r, moment, n, asked.answer)
    return words.try_it(r, moment, n)
