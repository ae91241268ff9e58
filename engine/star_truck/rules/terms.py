"""What a work order means to one captain: their perks, its clock, and the room that it takes."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from engine.star_truck.data import LARGEST_PRICE
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules.play import work_order
from engine.star_truck.state import State


def with_perks(pack: Pack, permits: Collection[str], job: WorkOrder) -> WorkOrder:
    sector = pack.sectors[pack.board.sector(pack.square_of[job.to])]
    for perk in pack.perks:
        if perk.permit in permits and (perk.permit == sector or perk.permit not in pack.sectors):
            bonus = perk.bonus + perk.rush_bonus * (job.rush > 0)
            bonus += perk.bulky_bonus * (job.bays > 1)
            job = replace(
                job,
                fee=min(job.fee + bonus, LARGEST_PRICE),
                dock=0 if perk.free_docking else job.dock,
                fine=-(-job.fine // 2) if perk.halves_fines else job.fine,
            )
    return job


_with_perks = lru_cache(maxsize=8192)(with_perks)  # every view asks again for the whole hold


def terms(pack: Pack, state: State, seat: int, card: int) -> WorkOrder:
    """Return a job as it stands for a captain. Its `rush` is the turns left, this one included."""
    captain, job = state.captains[seat], work_order(pack, state, card)
    if pack.perks:
        job = _with_perks(pack, captain.permits, job)
    if job.rush:
        rounds_left = state.options.last_round - state.round_of(seat) + 1
        job = replace(job, rush=max(1, min(job.rush - state.clocks.get(card, 0), rounds_left)))
    return captain.charged(job)


def hold_of(pack: Pack, state: State, seat: int) -> dict[int, WorkOrder]:
    return {card: terms(pack, state, seat, card) for card in state.captains[seat].cargo}


def left_behind(hold: Mapping[int, WorkOrder], bays: int, job: WorkOrder) -> tuple[int, ...] | None:
    """Return the cargo that must go to make room for a job, or None if it cannot be loaded.

    Only a bulky load pushes cargo out: whatever pays least, and never a rush job.
    """
    short = job.bays + sum(held.bays for held in hold.values()) - bays
    if short <= 0:
        return ()
    if job.bays == 1 or len(hold) >= bays:
        return None
    loose = [card for card, held in hold.items() if not held.rush]
    ways = (cards for size in range(1, short + 1) for cards in combinations(loose, size))
    enough = (cards for cards in ways if sum(hold[card].bays for card in cards) >= short)
    return min(enough, key=lambda cards: sum(hold[card].pay for card in cards), default=None)
