"""The computer captains, taught the expansions."""

from collections.abc import Mapping
from random import Random

from engine.notation import Action
from engine.star_truck.actions import Draw, Reject, Roll, Stay
from engine.star_truck.computers import printed as captains
from engine.star_truck.computers import steady, worth
from engine.star_truck.computers.printed import Computer
from engine.star_truck.expansions.contracts import contests
from engine.star_truck.expansions.contracts import tactics as contracts
from engine.star_truck.expansions.deals import tactics as deals
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.in_play import EXPANSIONS
from engine.star_truck.expansions.investments import tactics as investments
from engine.star_truck.expansions.pirates import tactics as pirates
from engine.star_truck.expansions.pirates.rules import PayToll, Run
from engine.star_truck.expansions.upgrades import tactics as upgrades
from engine.star_truck.state import Step
from engine.star_truck.view import View


def keep_moving(view: View, action: Action) -> Action:
    """Roll rather than sit within the raider's reach."""
    sitting = isinstance(action, Stay) and pirates.in_danger(view, present(view.me.square))
    return Roll() if sitting and Roll() in view.legal else action


def taught(printed: Computer, contestant: contests.Contestant, ignoring: str = "") -> Computer:
    """Return a captain who plays the printed game as given, and uses the table's expansions."""

    def decide(view: View, whim: Random) -> Action:
        if view.extras is None or view.step is Step.SETUP:
            return printed(view, whim)
        uses = {e.name for e in EXPANSIONS if getattr(view.options, e.name)} - {ignoring}
        if "contracts" in uses and (sealed := contests.answer(view, contestant)):
            return sealed
        wary = "pirates" in uses
        if view.interrupted:
            if wary:
                return pirates.answer(view)
            return PayToll() if PayToll() in view.legal else Run()
        seen = contracts.as_cargo(view) if "contracts" in uses else view
        if view.step is Step.MOVE:
            if "upgrades" in uses:
                gains = pirates.net_landings(seen) if wary else worth.landings(seen)
                if nudge := upgrades.best_nudge(view, gains):
                    return nudge
            seen = pirates.steer_clear(seen) if wary else seen
        action = printed(seen, whim)
        if "contracts" in uses:
            action = contracts.improve(seen, action)
        if isinstance(action, Draw | Roll | Stay):  # the printed game's shopping comes first
            action = _business(view, uses, action) or action
        return keep_moving(view, action) if wary else action

    return decide


def _business(view: View, uses: set[str], then: Action) -> Action | None:
    if "deals" in uses and (answer := deals.answer(view)):
        return answer
    if view.step is Step.MINISTRY:
        if "upgrades" in uses and (fit := upgrades.best_fit(view)):
            return fit
        if "investments" in uses and (trade := investments.best_trade(view)):
            return trade
    return deals.best_offer(view) if "deals" in uses and not isinstance(then, Draw) else None


def _random(view: View, whim: Random) -> Action:
    if view.extras and (sealed := contests.on_a_whim(view, whim)):
        return sealed
    if view.options.deals and view.step is Step.MINISTRY:
        return deals.on_a_whim(view, whim) or whim.choice(view.legal)
    return whim.choice(view.legal)


def stand_in(view: View) -> Action:
    """Play an absent captain's turn, with no risk, no deal and no purchase beyond permits."""
    if view.offer and view.offer.risky:
        return Reject()
    if view.interrupted:
        return pirates.answer(view, may_fight=False)
    seen = contracts.as_cargo(view)
    if view.step is Step.MOVE:
        seen = pirates.steer_clear(seen)
    return keep_moving(view, contracts.improve(seen, steady.decide(seen)))


CONTESTANTS = {"steady": contests.STEADY, "parker": contests.STEADY, "expert-blind": contests.BLIND}
CAPTAINS: Mapping[str, Computer] = {
    "random": _random,
    **{
        name: taught(captain, CONTESTANTS.get(name, contests.EXPERT))
        for name, captain in captains.CAPTAINS.items()
    },
    **{
        f"ignores-{e.name}": taught(captains.CAPTAINS["steady"], contests.STEADY, e.name)
        for e in EXPANSIONS
    },
}
