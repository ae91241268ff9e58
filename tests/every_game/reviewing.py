"""Simulated games with their logs, ready for a review, and with a blunder if one is wanted."""

from itertools import count
from random import Random
from statistics import fmean
from zlib import crc32

from bot.games import TITLES
from engine.futures import BATCH, Position
from engine.game import suggested
from engine.match import Match, Setup, Via, encode
from engine.orion_trail import actions as trail
from engine.orion_trail.rules import odds
from engine.star_truck import actions as truck
from engine.star_truck.state import Step


def logged(name, captains, seed, pack="standard", meddle=None, titles=TITLES, **options):
    """Return the arguments of `review`. `meddle(match, seat, move)` may give another move."""
    game, cards = titles[name].game, titles[name].packs.load(pack)
    overlap = {game.overlap_option: True} if game.overlap_option else {}
    options = {**game.table_defaults, **overlap, **options}
    setup = Setup(name, game.rules_version, len(captains), options, seed.encode().hex(), ())
    match, first = Match.begin(game, cards, setup)
    log, whim, turn, order = [first], Random(seed), None, []
    while match.due:
        if turn != match.turn:
            turn, order = match.turn, whim.sample(range(len(captains)), len(captains))
        seat = min(match.due, key=order.index)
        move = game.captains[captains[seat]](match.view(seat), whim)
        move = (meddle and meddle(match, seat, move)) or move
        log.append(match.play(seat, move, Via.PLAYER))
    return game, cards, setup, log


def played_out(game, pack, saved, seat, better, worse, batches=1):
    """Return what one answer gains on another against the rivals' mean, in whole games."""
    position, margins = Position(game, pack, saved, seat, crc32(saved)), {better: [], worse: []}
    for action, found in margins.items():
        for future in map(position.future, range(batches * BATCH)):
            future.play(seat, action)
            while due := game.due(future.state):
                mover = seat if seat in due else due[0]
                view = game.view(pack, future.state, mover)
                future.play(mover, game.deputy(view) if mover == seat else suggested(game, view))
            scores = [*game.outcome(pack, future.state).scores]
            found.append(scores.pop(seat) - fmean(scores))
    return fmean(margins[better]) - fmean(margins[worse])


def _throw_away_a_fee(view, move):
    """Reject a good plain job, or abandon one, with time to deliver it."""
    if view.rounds_left < 5:
        return None
    good = 0.9 * view.pack.mean_pay
    if view.step is Step.OFFER and move == truck.Accept() and view.offer.bays == 1:
        return truck.Reject() if view.offer.plain and view.offer.pay >= good else None
    dear = (card for card, job in view.cargo.items() if job.pay >= good and job.plain)
    return next((truck.Abandon(card) for card in dear if truck.Abandon(card) in view.legal), None)


def _throw_away_the_trail(view, move):
    """Past half way, keep a roll that kills the last settler, when most rerolls would not."""
    me = view.me
    if move != trail.Reroll() or odds.deaths(me.stock, view.effect) < me.stock.settlers:
        return None
    fatal = view.doom(view.event, view.crew, view.speed, me.stock)
    return trail.Keep() if me.position > view.to_orion and fatal <= 3 else None


BLUNDERS = {"star-truck": _throw_away_a_fee, "orion-trail": _throw_away_the_trail}


def with_blunder(name, seed, **options):
    """Return a game of experts in which one blundered once, and then that seat and the entry.

    The move must lose three grains when games are played out from it, which uses no estimate.
    """
    rules, pack = TITLES[name].game, TITLES[name].packs.load()
    planted = []

    def meddle(match, seat, move):
        if planted or not (blunder := BLUNDERS[name](match.view(seat), move)):
            return None
        if played_out(rules, pack, encode(match.state), seat, move, blunder, 3) < 3 * rules.grain(
            pack
        ):
            return None
        planted.extend([seat, match.length])
        return blunder

    experts, attempts = ["expert"] * rules.best_seats(pack), count()
    while not planted:
        game = logged(name, experts, f"{seed}/{next(attempts)}", meddle=meddle, **options)
    return *game, *planted
