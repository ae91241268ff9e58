"""Why a finished game was won and lost: each seat's luck, and what its choices cost.

Every answer to a question gets a glance, which is the game's estimate straight after it. One that
looks better than the move played is then tried beside it, on the same futures. The few that are
to be named are tried once more on fresh futures, since whatever stands out among many is
flattered by its noise. docs/review.md has the method.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import ceil, hypot
from statistics import fmean
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from engine.futures import BATCH, Figure, Future, Position, Sampled, gap
from engine.game import AnyGame, Close, Event, suggested
from engine.match import Entry, Setup, Via, encode, read_action, replay_steps, table_action, undone
from engine.notation import Action, write

METHOD = 1
"""Raised when a change here, or in a game's estimate, outdates the reviews that are kept."""
NAMED = 3
SHORTLIST = 4
"""How many answers a named decision compares."""
SURE = 2
"""Standard errors."""
CLOSE_ENOUGH = 0.15
"""A standard error, as a share of its figure."""
FULL_EFFORT = 1000
"""Moves. A longer game gets fewer futures for each."""
MOST_MOVES = 8000
"""In a longer game still, only a sample of the moves is looked at."""
FIRST_PASS = 0.7
"""Its usual share of the work."""
# In batches of futures. A pair is the fewest and the most.
LUCK, GLANCE, TRIAL, NAMING = 6, 2, (4, 10), (6, 20)


class Answer(Struct, frozen=True):
    action: str
    gain: float
    """Over the move played."""
    error: float


class Decision(Struct, frozen=True):
    entry: int
    round: int
    via: Via
    position: bytes
    """The state just before it."""
    played: str
    others: list[Answer]
    """The best first."""


class SeatReview(Struct):
    score: int
    place: int
    account: dict[str, float]
    luck: float = 0
    lost: float = 0
    lost_error: float = 0
    lost_unattended: float = 0
    """The part of `lost` that orders, the autopilot or the host played."""
    rulings: float = 0
    mistakes: list[Decision] = []
    best: Decision | None = None


class Review(Struct):
    grain: float
    sampled: bool
    seats: list[SeatReview]


class Move(NamedTuple):
    """An entry of the log that still stands, between the states before and after it."""

    entry: Entry[Event]
    action: Action
    before: bytes
    after: bytes


class Judged(NamedTuple):
    move: Move
    others: list[Action]
    """The most promising first."""
    cost: Figure
    """Against the first of them."""
    obvious: bool


def review(
    game: AnyGame,
    pack: Any,
    setup: Setup,
    log: Sequence[Entry[Any]],
    progress: Callable[[float], None] = lambda share: None,
    only: int | None = None,
) -> Review:
    """Review a finished game, or `only` one seat's choices. One log always gives one review."""
    gone, moves, before = undone(log), [], b""
    for match, entry in replay_steps(game, pack, setup, log):
        after = encode(match.state)
        if entry.n not in gone and not (entry.n and table_action(entry)):
            moves.append(Move(entry, read_action(game, entry), before, after))
        before = after
    outcome = match.outcome
    assert outcome is not None
    events = [event for move in moves for event in move.entry.events]
    seats = [
        SeatReview(score, place, dict(game.account(pack, match.state, events, seat)))
        for seat, (score, place) in enumerate(zip(outcome.scores, outcome.places, strict=True))
    ]
    analysis = Analysis(game, pack, setup, moves, seats, only)
    for share in analysis.run():
        progress(share)
    return Review(game.grain(pack), len(moves) > FULL_EFFORT, seats)


def _seed(move: Move) -> int:
    return int(move.entry.hash[:12], 16)


class Analysis:
    def __init__(
        self,
        game: AnyGame,
        pack: Any,
        setup: Setup,
        moves: list[Move],
        seats: list[SeatReview],
        only: int | None,
    ) -> None:
        self.game, self.pack, self.setup, self.seats = game, pack, setup, seats
        self.deal, *self.moves = moves
        wanted = range(len(seats)) if only is None else [only]
        self.judged: dict[int, dict[Hashable, Judged]] = {seat: {} for seat in wanted}
        self.with_luck = only is None
        self.grain = game.grain(pack)
        share = min(1, FULL_EFFORT / len(moves))
        self.luck, self.glance = (BATCH * ceil(batches * share) for batches in (LUCK, GLANCE))
        self.trial = [max(2, ceil(batches * share)) for batches in TRIAL]
        self.stride = ceil(len(moves) / MOST_MOVES)

    def run(self) -> Iterator[float]:
        """Fill in the seats, and yield the share of the work that is done."""
        if self.with_luck:
            self._add_deal()
        for n, move in enumerate(self.moves):
            seat = move.entry.seat
            if seat is None:
                self._add_ruling(move)
            elif _seed(move) % self.stride == 0:
                if self.with_luck:
                    self._add_gamble(move, seat)
                if seat in self.judged:
                    self._judge(move, seat)
            yield FIRST_PASS * n / len(self.moves)
        for n, (seat, judged) in enumerate(self.judged.items(), 1):
            self._sum_up(seat, [*judged.values()])
            yield FIRST_PASS + (1 - FIRST_PASS) * n / len(self.judged)

    def _position(self, saved: bytes, knower: int | None, seed: int = 0) -> Position:
        return Position(self.game, self.pack, saved, knower, _seed(self.deal) + seed)

    def _standing(self, position: Position) -> list[float]:
        """Return what each seat can expect of a position."""
        rows = []
        for future in map(position.future, range(max(BATCH, self.luck // 2))):
            rows.append([*map(future.score, range(len(self.seats)))])
            if not future.draws:
                break
        return [fmean(column) for column in zip(*rows, strict=True)]

    def _add_luck(self, got: list[float], could_get: Iterable[list[float]], weight: int) -> None:
        """Luck is what chance gave less the mean of what it could have, and less the table's."""
        usual = map(fmean, zip(*could_get, strict=True))
        gains = [own - mean for own, mean in zip(got, usual, strict=True)]
        for seat, gain in zip(self.seats, gains, strict=True):
            seat.luck += weight * (gain - fmean(gains))

    def _add_deal(self) -> None:
        game, pack, setup, seed = self.game, self.pack, self.setup, _seed(self.deal)
        options = msgspec.convert(setup.options, game.options_type)

        def dealt(number: int) -> list[float]:
            dice = Sampled(seed + number // BATCH, number % BATCH)
            state, _ = game.setup(pack, options, setup.seats, setup.rules_version, dice)
            return [*map(Future(game, pack, state, seed, number).score, range(setup.seats))]

        got = self._standing(self._position(self.deal.after, None))
        self._add_luck(got, map(dealt, range(self.luck)), 1)

    def _add_gamble(self, move: Move, mover: int) -> None:
        before, after = (self._position(s, None, _seed(move)) for s in (move.before, move.after))
        if before.is_gamble(mover, move.action):
            everybody = range(len(self.seats))
            could_get = (before.glance(mover, move.action, n, everybody) for n in range(self.luck))
            self._add_luck(self._standing(after), could_get, self.stride)

    def _add_ruling(self, move: Move) -> None:
        if move.entry.via is Via.MINISTER and not isinstance(move.action, Close):
            sides = (self._standing(self._position(s, None)) for s in (move.before, move.after))
            for seat, before, after in zip(self.seats, *sides, strict=True):
                seat.rulings += after - before

    def _judge(self, move: Move, seat: int) -> None:
        position = self._position(move.before, seat)
        asked = self.game.question(self.pack, position.state(), seat, move.action)
        others = [answer for answer in dict.fromkeys(asked.answers) if answer != move.action]
        if not others:
            return
        glances = {
            action: position.mean_glance(seat, action, self.glance)
            for action in (move.action, *others)
        }
        others.sort(key=lambda action: -glances[action])
        cost = Figure(min(0, glances[others[0]] - glances[move.action]), 0)
        if glances[others[0]] - glances[move.action] > self.grain / 4:
            [cost] = self._trial(move, seat, others[:1], naming=False)
        judged = Judged(move, others[: SHORTLIST - 1], cost, asked.obvious)
        self.judged[seat][asked.key or move.entry.n] = judged

    def _trial(self, move: Move, seat: int, others: list[Action], naming: bool) -> list[Figure]:
        """Try answers beside the move played, until the best one's gain is known well enough."""
        position = self._position(move.before, seat, seed=1 + naming)
        least, most = NAMING if naming else self.trial
        scores: dict[Action, list[float]] = {action: [] for action in (move.action, *others)}
        for batch in range(most):
            for action, found in scores.items():
                found += position.look_ahead(seat, action, range(len(found), len(found) + BATCH))
            gains = [gap(scores[other], scores[move.action]) for other in others]
            mean, error = max(gains)
            if batch + 1 >= least and error < max(self.grain / 2, abs(mean) * CLOSE_ENOUGH):
                break
        return gains

    def _is_sure(self, mean: float, error: float) -> bool:
        return mean >= max(SURE * error, self.grain)

    def _try_again(self, judged: Judged, seat: int) -> Decision:
        move = judged.move
        gains = zip(judged.others, self._trial(move, seat, judged.others, naming=True), strict=True)
        others = [Answer(write(other), *gain) for other, gain in gains]
        others.sort(key=lambda answer: -answer.gain)
        entry = move.entry
        return Decision(entry.n, entry.round, entry.via, move.before, entry.action, others)

    def _sum_up(self, seat: int, judged: list[Judged]) -> None:
        result, named = self.seats[seat], list[Decision]()
        judged.sort(key=lambda each: -each.cost.mean)
        for each in judged[: NAMED + 2]:
            if len(named) < NAMED and self._is_sure(each.cost.mean, each.cost.error / 2):
                decision = self._try_again(each, seat)
                if self._is_sure(decision.others[0].gain, decision.others[0].error):
                    named.append(decision)
        result.mistakes = sorted(named, key=lambda decision: -decision.others[0].gain)
        # Gaps within the noise count on both sides of zero, so that they cancel.
        costs = [each for each in judged if each.cost.mean > -SURE * each.cost.error]
        lost = self.stride * sum(each.cost.mean for each in costs)
        result.lost = max(lost, sum(decision.others[0].gain for decision in named), 0)
        result.lost_error = self.stride * hypot(*(each.cost.error for each in costs))
        absent = [each for each in costs if each.move.entry.via in (Via.ORDERS, Via.STAND_IN)]
        unattended = self.stride * sum(each.cost.mean for each in absent)
        result.lost_unattended = min(max(unattended, 0), result.lost)
        result.best = self._best(seat, judged)

    def _best(self, seat: int, judged: list[Judged]) -> Decision | None:
        """Find the move that beat every other by most, above all if it was not suggested."""

        def merit(each: Judged) -> tuple[bool, bool, float]:
            view = self.game.view(self.pack, self._position(each.move.before, seat).state(), seat)
            own_idea = each.move.action != suggested(self.game, view)
            return each.move.entry.via in (Via.PLAYER, Via.COMPUTER), own_idea, -each.cost.mean

        good = [j for j in judged if not j.obvious and self._is_sure(-j.cost.mean, j.cost.error)]
        for each in sorted(good, key=merit, reverse=True)[:2]:
            decision = self._try_again(each, seat)
            if self._is_sure(-decision.others[0].gain, decision.others[0].error):
                return decision
        return None
