"""What a risky job, or an answer to a card, is likely to be worth."""

from functools import lru_cache

from engine.star_truck.actions import Choose
from engine.star_truck.computers import navigation
from engine.star_truck.computers.navigation import ROLLS, dock_odds
from engine.star_truck.pack import Choice, WorkOrder
from engine.star_truck.state import SEARCH_ODDS
from engine.star_truck.view import View

CAUGHT = 1 / SEARCH_ODDS
CHASING = 0.42
"""The chance in one turn of docking at the planet that a truck is making for."""
DETOUR = 60
"""What a turn spent chasing one cargo costs the rest of a captain's business."""
BAY_PRICE = 200
"""What it costs to clear one bay of its cargo."""
CROWDING = {0: 180, 1: 70, 2: 20}
"""By the bays that stay free, what the work turned away would have paid."""
USUAL_ROOM = (2, 3, 4, 5, 5, 6)
USUAL_TURNS = 8
USUAL_SPREAD = (2, 5, 7, 9, 13)
"""Five equally likely distances to a job's planet."""
GOOD_NAME = 50
"""What a deed on the record is worth to a captain, who may need the Minister to break a tie."""
TURN_LOST = 0.3
"""The share of the best fee aboard that a turn on the ground costs."""


def worth(job: WorkOrder, turns: int) -> float:
    """Estimate what a cargo brings with this many turns to come, wherever the truck is."""
    if not job.risky:
        return job.pay * navigation.chance_in_time(turns)
    value = float(-job.late)
    for _ in range(min(turns, job.rush or USUAL_TURNS)):
        value = _one_more_turn(job, CHASING, value)
    return value


def _one_more_turn(job: WorkOrder, odds: float, otherwise: float) -> float:
    value = odds * job.pay + (1 - odds) * otherwise - DETOUR * odds
    if job.fine:
        value -= CAUGHT * (value + job.fine)
    return value if job.rush else max(0, value)  # anything but a rush job can be abandoned


@lru_cache(maxsize=1024)
def on_time(distance: int, turns: int) -> float:
    """Return the chance of docking within so many turns, by flying straight at an open planet."""
    if turns < 2:
        return dock_odds(distance) if turns else 0
    return sum(
        p if roll >= distance and (roll - distance) % 2 == 0
        else p * on_time(max(distance - roll, 1), turns - 1)
        for roll, p in ROLLS.items()
    )  # fmt: skip


def _worth_from(job: WorkOrder, distance: int, turns: int) -> float:
    turns = min(turns, job.rush or turns)
    return _one_more_turn(job, dock_odds(distance), worth(job, turns - 1))


@lru_cache(maxsize=4096)
def worth_with_room(job: WorkOrder, room: int) -> float:
    """Estimate what drawing a job is worth to a captain who may turn it down."""
    if job.bays == 1 and not room:
        return 0
    rent = _rent(job, room) + BAY_PRICE * max(0, job.bays - room)
    if not job.risky:
        return max(0, job.pay - rent)
    worths = [max(0, _worth_from(job, gap, USUAL_TURNS) - rent) for gap in USUAL_SPREAD]
    return sum(worths) / len(worths)


def _rent(job: WorkOrder, room: int) -> float:
    """Estimate the work that a bulky load will crowd out while it is aboard."""
    return CROWDING.get(max(0, room - job.bays), 0) if job.bays > 1 else 0


@lru_cache(maxsize=4096)
def usual_worth(job: WorkOrder) -> float:
    if job.bays == 1:
        return worth_with_room(job, 1)
    return sum(worth_with_room(job, room) for room in USUAL_ROOM) / len(USUAL_ROOM)


def distance_to(view: View, planet: str) -> int:
    assert view.me.square is not None
    return view.pack.board.distance(view.me.square, view.pack.square_of[planet])


def odds_on_time(view: View, job: WorkOrder) -> float:
    """Estimate the chance of delivering a rush job, before this turn's roll."""
    closed = view.end_of_shift - view.round + 1 if job.to in navigation.occupied(view) else 0
    if closed >= job.rush:
        return 0
    return on_time(1 if closed else distance_to(view, job.to), job.rush - closed)


def worth_loading(view: View) -> bool:
    """Say whether the job on offer should pay for its risk, and for the room that it takes."""
    job, turns = view.offer, navigation.rounds_ahead(view)
    assert job is not None
    if job.plain:
        return True
    gain = _worth_from(job, distance_to(view, job.to), turns)
    if job.rush and not job.fine:
        odds = odds_on_time(view, job)
        gain = odds * (job.pay - DETOUR) - (1 - odds) * job.late
    dumped = sum(worth(view.cargo[card], turns) for card in view.left_behind(job))
    return gain > dumped + (_rent(job, view.free_bays) if turns > 3 else 0)


def choice_worth(view: View, choice: Choice) -> float:
    """Estimate what an answer adds to the seat's wealth."""
    jobs, turns = list(view.cargo.values()), navigation.rounds_ahead(view)
    rivals = len(view.seated) - 1
    total = choice.credits + choice.per_cargo * len(jobs) + sum(choice.prizes) / 6
    total += choice.from_each_rival * rivals
    if choice.spoils_cargo and jobs:
        jobs.sort(key=lambda job: job.pay)
        total -= worth(jobs.pop(0), turns)
    if choice.grounds and jobs:
        for job in jobs:
            left = min(turns, job.rush or turns)
            total -= worth(job, left) - worth(job, left - 1)
        total -= TURN_LOST * CHASING * max(job.pay for job in jobs) * min(len(jobs), 2)
    return total


def best_choice(view: View, blameless: bool = False) -> Choose:
    """Return the answer that pays best or, if `blameless`, the best that is no bad deed."""
    assert view.question is not None
    choices = view.question.choices

    def merit(answer: Choose) -> tuple[bool, float]:
        choice = choices[answer.choice - 1]
        name = GOOD_NAME * (bool(choice.good_deed) - bool(choice.bad_deed))
        return not (blameless and choice.bad_deed), choice_worth(view, choice) + name

    return max((action for action in view.legal if isinstance(action, Choose)), key=merit)
