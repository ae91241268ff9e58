"""Which fitting pays, and when to nudge a roll."""

from engine.star_truck.computers import navigation, worth
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.upgrades.rules import Fit, Nudge, nudge_price
from engine.star_truck.expansions.upgrades.table import Fitting
from engine.star_truck.pack import EventCard
from engine.star_truck.rules.terms import with_perks
from engine.star_truck.view import View

DRAWS_A_ROUND = 0.8
USUAL_HOLD = 2
NUDGES_A_ROUND = 0.35
NUDGE_GAIN = 0.25
"""What a nudge is worth, as a share of the pay of an average job."""
FIGHTS_A_ROUND = 0.1


def fitted(view: View) -> tuple[str, ...]:
    return present(view.extras).fittings.get(present(view.seat), ())


def fitting_worth(view: View, fitting: Fitting) -> float:
    """Estimate what a fitting earns or saves in the rest of the game."""
    pack, rounds = view.pack, navigation.rounds_ahead(view)
    pay = pack.mean_pay
    charges = [with_perks(pack, view.me.permits, job).dock for job in pack.work_orders]
    charge = sum(charges) / len(charges)
    each_round = worth.HAULS_A_ROUND * charge * fitting.dock_discount / 100
    if fitting.nudge is not None and nudge_price(pack, fitted(view)) is None:
        each_round += NUDGES_A_ROUND * max(0, NUDGE_GAIN * pay - fitting.nudge)
    harm = sum(_harm(card, pay) for card in pack.events if card.kind in fitting.shields)
    each_round += DRAWS_A_ROUND * harm / len(pack.cards)
    if view.options.pirates:
        each_round += FIGHTS_A_ROUND * fitting.firepower / 6 * pay
    total = each_round * rounds
    if fitting.holds and view.free_bays < 1:
        total += worth.CARD * pay * 2 * worth.in_time(view.me.holds, rounds)
    return total


def _harm(card: EventCard, pay: float) -> float:
    bill = -min(0, card.credits + card.per_cargo * USUAL_HOLD + card.from_each_rival)
    return bill + pay * (card.spoils_cargo / 2 + card.grounds * worth.CARD)


def best_fit(view: View) -> Fit | None:
    """Buy one of the best fittings for the free slots, and never fill a slot with a cheap one."""
    if not any(isinstance(action, Fit) for action in view.legal):
        return None
    table, aboard = present(view.pack.upgrades), fitted(view)
    gains = {f: fitting_worth(view, f) - f.price for f in table.fittings if f.name not in aboard}
    for fitting in sorted(gains, key=gains.__getitem__, reverse=True)[: table.slots - len(aboard)]:
        if gains[fitting] > 0 and worth.can_spare(view, fitting.price):
            return Fit(fitting.name)
    return None


def best_nudge(view: View, gains: dict[int, float]) -> Nudge | None:
    """Return the nudge that more than pays for itself, given what each landing gains."""
    nudges = [action for action in view.legal if isinstance(action, Nudge)]
    if not nudges:
        return None
    price = present(nudge_price(view.pack, fitted(view)))
    if any(view.me.credits - price < job.dock <= view.me.credits for job in view.cargo.values()):
        return None

    def best(squares: list[int]) -> float:
        return max(0, 0, *(gains.get(square, 0) for square in squares))

    after = {nudge: best(navigation.reach_with(view, view.roll + nudge.by)) for nudge in nudges}
    nudge = max(after, key=after.__getitem__)
    return nudge if after[nudge] - best(navigation.reachable(view)) > price else None
