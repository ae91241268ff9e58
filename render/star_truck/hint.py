"""The expert's move, and its reason."""

from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import expert, expert_permits, navigation, risks, steady
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, Step
from engine.star_truck.view import View
from render.language import number, tr, trn
from render.pack_words import pack_text
from render.star_truck.words import label, next_odds, percent, unlocks


def hint(view: View) -> tuple[Action, str, str]:
    action = expert.decide(view)
    return action, label(view, action), reason(view, action)


def reason(view: View, action: Action) -> str:
    match action:
        case a.Launch():
            return tr("No free planet in your sector has better odds of docking at the others.")
        case a.Buy(permit):
            return _buying(view, permit)
        case a.Sell() if view.step is Step.BILL:
            return tr("The bill needs a sale, and this is the permit that you will miss least.")
        case a.Sell():
            return tr("Selling it raises credits for a dock charge that you cannot yet pay.")
        case a.Abandon(card) if view.cargo[card].fine:
            return tr("It now risks more in fines than it is likely to pay.")
        case a.Abandon():
            return tr("It is in the way, and you cannot deliver it.")
        case a.Draw():
            return _drawing(view)
        case a.Accept() | a.Reject() if view.offer:
            return _loading(view, view.offer, isinstance(action, a.Accept))
        case a.Choose():
            return tr("This answer is worth the most, counting your cargo and your good name.")
        case a.Union(join):
            return _union(view, join)
        case a.Roll():
            return _rolling(view)
        case a.Move(name):
            return _moving(view, view.pack.board.squares[name])
        case a.Forfeit():
            return tr("No sale that would cover the dock charge is worth the fee.")
        case _:
            return _staying(view)


def _buying(view: View, permit: str) -> str:
    if any(permit in job.permits for job in view.cargo.values()):
        return tr("A cargo aboard needs it.")
    time = trn(
        "It has about {n} round to earn its price.",
        "It has about {n} rounds to earn its price.",
        navigation.rounds_ahead(view),
    )
    return f"{unlocks(view, permit)} {time}"


def _loading(view: View, job: WorkOrder, accept: bool) -> str:
    if job.plain:
        pay = number(job.pay)
        return tr("It pays {pay}, and there is no penalty for not delivering it.", pay=pay)
    if job.rush:
        odds = percent(risks.odds_on_time(view, job))
        if accept:
            return tr("At {odds}, and as the standings are, it is worth the risk.", odds=odds)
        return tr("At {odds}, and as the standings are, it is not worth the risk.", odds=odds)
    if job.fine and accept:
        return tr("It should pay more than the fine risks, though it goes on your record.")
    if job.fine:
        return tr("From here, and as the standings are, it is not worth the risk of a search.")
    if accept:
        return tr("It should pay more than the cargo that it crowds out.")
    return tr("It would crowd out more than it pays.")


def _drawing(view: View) -> str:
    me = view.me
    if me.ministry_cards >= MINISTRY_CARD_LIMIT:
        return tr("You have no room for another permit, so see what work there is.")
    if me.credits < PERMIT_PRICE + max(expert_permits.RESERVE, steady.dearest_charge(view)):
        return tr(
            "You cannot buy a permit and still cover dock charges, so see what work there is."
        )
    return tr("No other permit is likely to earn its price now, so see what work there is.")


def _union(view: View, join: bool) -> str:
    if join:
        return tr("Members' jobs should pay you more than the fee, the dues and the jobs denied.")
    if job := steady.lost_by_joining(view):
        return tr(
            "Joining would put a cargo at risk: {cargo}.", cargo=pack_text(view.pack, job.cargo)
        )
    return tr("Members' jobs are unlikely to repay the fee, the dues and the jobs denied.")


def _rolling(view: View) -> str:
    if odds := navigation.odds_of_docking(view, navigation.payable(view)):
        return tr("This roll has {odds} odds of a delivery.", odds=percent(odds))
    return tr(
        "No safe delivery is in range, but the roll has {odds} odds of reaching a planet.",
        odds=percent(navigation.odds_of_docking(view, view.pack.square_of)),
    )


def _staying(view: View) -> str:
    if a.Roll() not in view.legal:
        return tr("Your truck cannot move this turn.")
    if navigation.can_dock(view, navigation.payable(view)):
        return tr("A landing would risk a search, and staying keeps your next Job card certain.")
    if view.rounds_left == 1:
        return tr("No safe delivery is in range, and this is your last turn.")
    return tr("No safe delivery is in range, and staying docked keeps your next Job card certain.")


def _moving(view: View, square: int) -> str:
    pack = view.pack
    planet = pack.planet_at.get(square)
    landing = navigation.landing(view, planet) if planet else navigation.Landing([], [])
    pay, odds = number(landing.pay), next_odds(view, square)
    if landing.delivered and landing.lost:
        return tr("Docking there pays {pay} now, though it puts other cargo at risk.", pay=pay)
    if landing.delivered:
        return tr("Docking there pays {pay} now.", pay=pay)
    if landing.lost:
        return tr("It puts a cargo at risk, but no square in reach is worth more.")
    if view.rounds_left == 1:
        return tr("This is your last turn, and no square in reach pays anything.")
    if planet and odds:
        return tr(
            "It earns a Job card, and {odds} odds of a delivery next turn, as trucks stand.",
            odds=percent(odds),
        )
    if planet:
        return tr("Docking there earns a Job card next turn.")
    if odds:
        return tr(
            "From there, as trucks stand, your next roll has {odds} odds of a delivery.",
            odds=percent(odds),
        )
    return tr(
        "From there, as trucks stand, your next roll has {odds} odds of reaching a planet.",
        odds=percent(navigation.odds_of_docking(view, pack.square_of, square)),
    )
