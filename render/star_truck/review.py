"""Star Truck's part of a review: the position, its answers, and what one has over another."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation, risks, rivals
from engine.star_truck.computers.steady import PERMIT_COST
from engine.star_truck.expansions.contracts import contests
from engine.star_truck.expansions.contracts.decrees import Vote
from engine.star_truck.expansions.contracts.tactics import as_paid
from engine.star_truck.expansions.contracts.tender import Bid
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.investments.rules import Invest
from engine.star_truck.expansions.pirates import tactics as pirates
from engine.star_truck.expansions.upgrades.rules import Fit
from engine.star_truck.pack import WorkOrder
from engine.star_truck.review.account import Source
from engine.star_truck.view import View
from render.language import Phrase, number, tr, trn
from render.pack_words import pack_text
from render.screen import Screen
from render.star_truck import hint, panel, sealed, words
from render.star_truck.expansions import expanded
from render.star_truck.expansions.presenter import TruckSight
from render.star_truck.words import percent
from render.wording import sentences, signed_figure

CERTAIN = 0.999
SOURCES = {
    Source.START: Phrase("Starting credits and permit"),
    Source.DELIVERIES: Phrase("Deliveries"),
    Source.CHARGES: Phrase("Dock charges"),
    Source.CONTRACTS: Phrase("Contracts and charters"),
    Source.DECREES: Phrase("Decrees"),
    Source.CARDS: Phrase("Cards"),
    Source.FINES: Phrase("Fines and late jobs"),
    Source.PERMITS: Phrase("Permits, less their worth"),
    Source.UNION: Phrase("The union"),
    Source.CAPTAINS: Phrase("To and from other captains"),
    Source.FITTINGS: Phrase("Fittings and nudges"),
    Source.RAIDS: Phrase("Raids"),
    Source.STAKES: Phrase("Stakes"),
    Source.RULINGS: Phrase("The Minister's rulings"),
    Source.LEAVING: Phrase("Leaving the game"),
}


def account(parts: Mapping[str, float]) -> list[str]:
    return [f"- {SOURCES[Source(key)]()} **{signed_figure(sum_)}**" for key, sum_ in parts.items()]


def position(sight: TruckSight, played: Action) -> Screen:
    """Draw the panel as if this had been the only question open."""
    view = sight.view
    if extras := view.extras:
        tender, ballot = extras.tender if isinstance(played, Bid) else None, extras.ballot
        ballot = ballot if isinstance(played, Vote) else ()
        extras = replace(extras, tender=tender, bid=None, ballot=ballot, vote=None)
    # With suggestions, the question is the one that `suggested` answers.
    asked = sight._replace(view=replace(view, extras=extras), suggested=played, suggestions=True)
    return panel.panel(asked, "")


def answer(sight: TruckSight, action: Action) -> str:
    if isinstance(action, a.Call):
        return sealed.call_label(sight, action)
    label = expanded.label(sight.view, action)
    return tr("Bid {fee}", fee=label) if isinstance(action, Bid) and action.fee else label


def why(sight: TruckSight, better: Action, worse: Action) -> str:
    view = sight.view
    if _brings_a_raid(view, better) and not _brings_a_raid(view, worse):
        return tr(
            "The raid was worth meeting: a fight had {odds} odds of a bounty of {bounty}.",
            odds=percent(pirates.odds(view)),
            bounty=number(pirates.foe(view).bounty),
        )
    match better, worse:
        case (a.Accept(), _) | (a.Reject(), _):
            return _job(view, present(view.offer), isinstance(better, a.Accept))
        case Bid(), Bid():
            return _bids(view, better, worse)
        case Vote(), _:
            return tr("With that cargo and those permits, that decree was worth the most.")
        case a.Choose(), a.Choose():
            return _choice(view, better, worse)
        case a.Call(), a.Call():
            more = rivals.sums(view, better.rival)[0] - rivals.sums(view, worse.rival)[0]
            return tr("That call pays {amount} more.", amount=number(more)) if more > 0 else ""
        case a.Move(), a.Move():
            return expanded.reason(view, better) or _flight(view, better, worse)
        case a.Buy(), _:
            return hint.reason(view, better)
    return expanded.reason(view, better) or _needless(view, better, worse) or _plainly(view, better)


def _brings_a_raid(view: View, move: Action) -> bool:
    if isinstance(move, a.Move):
        return pirates.in_danger(view, view.pack.board.squares[move.square])
    return isinstance(move, a.Stay) and pirates.in_danger(view, present(view.me.square))


def _plainly(view: View, better: Action) -> str:
    printed = a.Sell | a.Abandon | a.Union | a.Roll | a.Stay | a.Forfeit | a.Move
    return hint.reason(as_paid(view), better) if isinstance(better, printed) else ""


def _needless(view: View, better: Action, worse: Action) -> str:
    """Say why a purchase, a sale or an abandonment was best left alone."""
    rounds = navigation.rounds_ahead(view)
    match worse:
        case a.Buy():
            return trn(
                "A permit takes {cost} off your wealth, and this one had {n} round to repay it.",
                "A permit takes {cost} off your wealth, and this one was unlikely to repay it in "
                "{n} rounds.",
                rounds,
                cost=PERMIT_COST,
            )
        case Fit() | Invest():
            return trn(
                "It was unlikely to earn its price in {n} round.",
                "It was unlikely to earn its price in {n} rounds.",
                rounds,
            )
        case a.Sell(permit) if not isinstance(better, a.Sell | a.Forfeit):
            name = pack_text(view.pack, permit)
            return tr("{permit} was still opening jobs, and nothing forced its sale.", permit=name)
        case a.Abandon(card) if not isinstance(better, a.Abandon):
            return tr("That cargo could still pay {pay}.", pay=number(view.cargo[card].pay))
    return ""


def _job(view: View, job: WorkOrder, accept: bool) -> str:
    facts = {"pay": number(job.pay), "late": number(job.late), "fine": number(job.fine)}
    turns = navigation.rounds_ahead(view)
    if job.rush:
        odds = percent(risks.odds_on_time(view, job))
        return tr("It had {odds} odds of paying {pay}, or else cost {late}.", odds=odds, **facts)
    if job.fine and accept:
        return tr("Its {pay} was worth the risk of a search, and a fine of {fine}.", **facts)
    if job.fine:
        return tr("Every landing on the way to its {pay} risked a fine of {fine}.", **facts)
    if accept:
        odds = percent(navigation.chance_in_time(turns))
        return tr("It pays {pay}, with about {odds} odds of delivery in time.", odds=odds, **facts)
    if dumped := sum(view.cargo[card].pay for card in view.left_behind(job)):
        return tr("It pushed out cargo that pays {lost}.", lost=number(dumped))
    return tr("It filled the hold, and kept out better work.")


def _bids(view: View, better: Bid, worse: Bid) -> str:
    tender, seat = present(present(view.extras).tender), present(view.seat)
    if contests.chance_of_winning(view.pack, tender, seat, better.fee) > CERTAIN and better.fee:
        fee = number(better.fee)
        return tr("With their costs, no rival could beat a bid of {fee}.", fee=fee)
    odds = (
        tr(
            "about {odds} at {fee}",
            fee=number(bid.fee),
            odds=percent(round(contests.chance_of_winning(view.pack, tender, seat, bid.fee), 1)),
        )
        for bid in (better, worse)
        if bid.fee
    )
    return tr("The odds of winning, given the rivals' costs: {odds}.", odds=", ".join(odds))


def _choice(view: View, better: a.Choose, worse: a.Choose) -> str:
    good, bad = (present(view.question).choices[each.choice - 1] for each in (better, worse))
    if bad.spoils_cargo and not good.spoils_cargo:
        pay = number(present(view.cheapest).pay)
        return tr("That cargo could still pay {pay}.", pay=pay)
    if bad.grounds and not good.grounds:
        return tr("A turn on the ground held up the deliveries.")
    if bad.good_deed or good.bad_deed:
        return tr("It pays more. A good name only counts if the Minister must break a tie.")
    return tr("On average, it pays more.")


def _flight(view: View, better: a.Move, worse: a.Move) -> str:
    avoided, met = (words.perils(view, view.pack.board.squares[m.square]) for m in (worse, better))
    if avoided and avoided != met:
        return tr("It avoids this: {peril}.", peril=avoided)
    paid = as_paid(view)
    pays, planet_at = navigation.payable(paid), view.pack.planet_at
    later, now = (planet_at.get(view.pack.board.squares[m.square]) in pays for m in (worse, better))
    wait = tr("The delivery could wait.") if later and not now else ""
    return sentences(wait, hint.reason(paid, better))
