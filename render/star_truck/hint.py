"""The expert's move, and its reason."""

from engine.notation import Action
from engine.star_truck.actions import (
    Abandon,
    Accept,
    Buy,
    Draw,
    Forfeit,
    Launch,
    Move,
    Roll,
    Sell,
    Union,
)
from engine.star_truck.computers import expert, expert_permits, navigation, steady
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, Step
from engine.star_truck.view import View
from render.star_truck.words import OBSTACLES, label, unlocks
from render.text import count, plain


def hint(view: View) -> tuple[Action, str, str]:
    action = expert.decide(view)
    return action, label(view, action), _reason(view, action)


def _reason(view: View, action: Action) -> str:
    match action:
        case Launch():
            return "No free planet in your sector has better odds of docking at the others."
        case Buy(permit):
            return _buying(view, permit)
        case Sell():
            return _selling(view)
        case Abandon(card):
            obstacle = view.unmet(view.cargo[card])
            cause = OBSTACLES[obstacle] if obstacle else "you cannot pay its dock charge"
            return f"It is in the way, and it cannot be delivered: {cause}."
        case Draw():
            return _drawing(view)
        case Accept() if view.offer:
            return f"It pays {view.offer.pay:,}, and there is no penalty for not delivering it."
        case Union(join):
            return _union(view, join)
        case Roll():
            return _rolling(view)
        case Move(name):
            return _moving(view, view.pack.board.squares[name])
        case Forfeit():
            return "No sale that would cover the dock charge is worth the fee."
        case _:
            return _staying(view)


def _buying(view: View, permit: str) -> str:
    if any(permit in job.permits for job in view.cargo.values()):
        return "A cargo aboard needs it."
    rounds = navigation.rounds_ahead(view)
    about = "" if rounds == view.rounds_left else "perhaps "
    return f"It {unlocks(view, permit)}, with {about}{count(rounds, 'round')} to earn its price."


def _selling(view: View) -> str:
    if view.step is Step.BILL:
        return "The bill needs a sale, and this is the permit that you will miss least."
    return "Selling it raises credits for a dock charge that you cannot yet pay."


def _drawing(view: View) -> str:
    me = view.me
    if len(me.permits) + me.member >= MINISTRY_CARD_LIMIT:
        return "You have no room for another permit, so see what work there is."
    if me.credits < PERMIT_PRICE + max(expert_permits.RESERVE, steady.dearest_charge(view)):
        return "You cannot buy a permit and still cover dock charges, so see what work there is."
    return "No other permit is likely to earn its price now, so see what work there is."


def _union(view: View, join: bool) -> str:
    if join:
        return "Members' jobs should pay you more than the fee, the dues and the jobs denied."
    if job := steady.lost_by_joining(view):
        return f"Joining would put your {plain(job.cargo)} at risk."
    return "Members' jobs are unlikely to repay the fee, the dues and the jobs denied."


def _rolling(view: View) -> str:
    if odds := navigation.odds_of_docking(view, navigation.payable(view)):
        return f"This roll has {odds:.0%} odds of a delivery."
    odds = navigation.odds_of_docking(view, view.pack.square_of)
    return f"No safe delivery is in range, but the roll has {odds:.0%} odds of reaching a planet."


def _staying(view: View) -> str:
    if Roll() not in view.legal:
        return "Your truck cannot move this turn."
    if view.rounds_left == 1:
        return "No safe delivery is in range, and this is your last turn."
    return "No safe delivery is in range, and staying docked keeps your next Job card certain."


def _moving(view: View, square: int) -> str:
    pack = view.pack
    planet = pack.planet_at.get(square)
    landing = navigation.landing(view, planet) if planet else navigation.Landing([], [])
    if landing.delivered:
        paid = f"Docking there pays {landing.pay:,} now"
        return f"{paid}, though it puts other cargo at risk." if landing.lost else f"{paid}."
    if landing.lost:
        return "It puts a cargo at risk, but no square in reach is worth more."
    if view.rounds_left == 1:
        return "This is your last turn, and no square in reach pays anything."
    odds = navigation.odds_of_docking(view, navigation.payable(view), square)
    if planet and odds:
        return f"It earns a Job card, and {odds:.0%} odds of a delivery next turn, as trucks stand."
    if planet:
        return "Docking there earns a Job card next turn."
    if odds:
        return f"From there, as trucks stand, your next roll has {odds:.0%} odds of a delivery."
    odds = navigation.odds_of_docking(view, pack.square_of, square)
    return f"From there, as trucks stand, your next roll has {odds:.0%} odds of reaching a planet."
