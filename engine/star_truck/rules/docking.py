"""The fourth part of a turn: docking."""

from engine.star_truck.events import Delivered, Obstacle
from engine.star_truck.rules import penalties
from engine.star_truck.rules.flight import position
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.play import InTurn
from engine.star_truck.rules.terms import terms
from engine.star_truck.state import PERMIT_REFUND, Step


def _jobs_for_here(play: InTurn) -> list[int]:
    planet = play.pack.planet_at.get(position(play.state, play.seat))
    return [card for card in play.captain.cargo if play.job(card).to == planet]


def dock(play: InTurn) -> bool:
    """Hand in every job for this planet, unless selling a permit could still save one."""
    if penalties.search(play):
        return True
    captain, here = play.captain, _jobs_for_here(play)
    unpaid = []
    # Every fee covers its own charge, so the cheapest charge first pays the most.
    for card in sorted(here, key=lambda held: play.job(held).dock):
        job = terms(play.pack, play.state, play.seat, card)
        if obstacle := unmet(job, captain.permits, captain.member, play.state.options.union):
            play.lose(card, obstacle)
        elif captain.credits < job.dock:
            unpaid.append(job)
        else:
            play.pay(play.seat, None, job.dock, "dock charge")
            play.pay(None, play.seat, job.fee, "delivery fee")
            play.unload(card)
            captain.deliveries += 1
            captain.smuggled += job.fine > 0
            captain.just_delivered = True
            play.tell(Delivered(play.seat, job))
    if any(captain.means - PERMIT_REFUND * len(job.permits) >= job.dock for job in unpaid):
        # Version 1 stopped here at once, so a job just handed in paid no dividend.
        return len(unpaid) < len(here) and play.state.rules_version > 1
    forfeit(play)
    return True


def forfeit(play: InTurn) -> None:
    for card in _jobs_for_here(play):
        play.lose(card, Obstacle.DOCK_CHARGE)
    play.turn.step = Step.DONE
