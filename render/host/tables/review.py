"""A finished game's review: the verdict, where a score came from, and the decisions that told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton

from engine.match import Via
from engine.notation import Action
from engine.review import Answer, Decision, Review, SeatReview
from render.escaping import Names, isolated, plain
from render.fitting import clip
from render.host.controls import Control
from render.host.layout import compose, small
from render.language import Phrase, locale, tr, trn
from render.presenter import AnyPresenter, Sight
from render.screen import Button, Look, Option, Row, Screen, button_rows, menu
from render.wording import figure, lines, ordinal, paragraphs, signed_figure

NOT_OVER = Phrase("A game can be reviewed once it is over.")
NOT_YOURS_TO_SEE = Phrase("That game was played in a channel that you cannot see.")
BAR = 10
OWN_SEAT = -1


class Page(StrEnum):
    VERDICT = auto()
    SCORE = auto()
    DECISION = auto()
    TRY = auto()


class Reviewing(Control, frozen=True, tag="review"):
    seat: int = OWN_SEAT
    page: Page = Page.VERDICT
    decision: int = 0
    """Its place among the seat's mistakes, which the best one follows."""
    answer: int = 0
    """The one that is tried, where 1 is the move played."""


class ReviewOf(Control, frozen=True, tag="review-of"):
    """For a screen that belongs to no table."""

    table: str


def button() -> Button:
    return Reviewing().button(tr("Review"))


class Finished(NamedTuple):
    table: str
    title: str
    ended_at: float
    players: Sequence[str] = ()


def review_menu(games: Iterable[Finished], zone: str) -> list[Row]:
    def offer(game: Finished) -> Option:
        ended = datetime.fromtimestamp(game.ended_at, ZoneInfo(zone))
        when = format_skeleton("MMMd", ended, locale=locale())
        label = f"{isolated(game.title)} · {when} {ended:%H:%M}"
        return ReviewOf(game.table).option(label, ", ".join(map(isolated, game.players)))

    return menu(tr("Review a game…"), map(offer, games))


class Moment(NamedTuple):
    """A decision as its player saw it."""

    decision: Decision
    sight: Sight[Any, Any]
    played: Action
    others: Sequence[Action]


@dataclass(frozen=True)
class Reading:
    presenter: AnyPresenter
    names: Names
    review: Review
    seat: int
    own: bool
    """Whether the seat is the reader's."""
    by_verdict: bool = False

    @property
    def result(self) -> SeatReview:
        return self.review.seats[self.seat]

    def about(self, value: float, error: float = 0) -> float:
        """Round a figure to what the method supports."""
        step = self.review.grain / 2
        while step < error:
            step *= 2
        return round(value / step) * step

    def total(self, value: float) -> float:
        return self.about(value, self.review.grain * (5 if self.review.sampled else 1))

    def lost(self, seat: int) -> float:
        result = self.review.seats[seat]
        return self.about(result.lost, max(result.lost_error, self.review.grain))

    def say(self, to_own: Phrase, of_other: Phrase, **facts: object) -> str:
        return to_own(**facts) if self.own else of_other(player=self.names[self.seat], **facts)


def working(share: float | None) -> Screen:
    """With no share, the review has yet to begin."""
    done = round(BAR * (share or 0))
    text = lines(
        tr("**Reviewing the game…** This takes up to a minute or two, and only once."),
        f"`{'█' * done}{'░' * (BAR - done)}`",
        tr("-# Other reviews are ahead of it.") if share is None else "",
    )
    return Screen(text, rows=[[Reviewing().button(tr("Check again"))]])


def failed() -> Screen:
    text = tr("The review was cut short. The game's record is untouched.")
    return Screen(text, rows=[[Reviewing().button(tr("Try again"))]])


def _standing(r: Reading, rival: int) -> str:
    own, theirs = r.result, r.review.seats[rival]
    facts = {"gap": figure(abs(own.score - theirs.score)), "rival": r.names[rival]}
    if own.score == theirs.score:
        return r.say(
            Phrase("**You came {place}, level with {rival}.**"),
            Phrase("**{player} came {place}, level with {rival}.**"),
            place=ordinal(own.place),
            **facts,
        )
    if own.score > theirs.score:
        return r.say(Phrase("**You won by {gap}.**"), Phrase("**{player} won by {gap}.**"), **facts)
    return r.say(Phrase("**You lost by {gap}.**"), Phrase("**{player} lost by {gap}.**"), **facts)


def _luck(r: Reading, rival: int) -> str:
    luck = r.total(r.result.luck) - r.total(r.review.seats[rival].luck)
    facts = {"amount": figure(abs(luck)), "rival": r.names[rival]}
    if luck < 0:
        return r.say(
            Phrase("Luck cost you about {amount} against {rival}."),
            Phrase("Luck cost {player} about {amount} against {rival}."),
            **facts,
        )
    if luck > 0:
        return r.say(
            Phrase("Luck gave you about {amount} over {rival}."),
            Phrase("Luck gave {player} about {amount} over {rival}."),
            **facts,
        )
    return tr("{rival} had much the same luck.", **facts)


def _choices(r: Reading, rival: int) -> str:
    lost = r.lost(r.seat) - r.lost(rival)
    facts = {"amount": figure(abs(lost)), "rival": r.names[rival]}
    if lost > 0:
        return r.say(
            Phrase("Your choices cost about {amount} more than theirs."),
            Phrase("{player}'s choices cost about {amount} more than {rival}'s."),
            **facts,
        )
    if lost < 0:
        return r.say(
            Phrase("Your choices gained about {amount} on theirs."),
            Phrase("{player}'s choices gained about {amount} on {rival}'s."),
            **facts,
        )
    return tr("Neither chose much better.")


def _seat_line(r: Reading, seat: int) -> str:
    result = r.review.seats[seat]
    name = f"**{r.names[seat]}**" if seat == r.seat else r.names[seat]
    said = tr(
        "{player}: luck {luck} · choices {choices}",
        player=name,
        luck=signed_figure(r.total(result.luck)),
        choices=signed_figure(-r.lost(seat)),
    )
    rulings = r.about(result.rulings)
    by_minister = tr("-# The Minister's rulings: {amount}", amount=signed_figure(rulings))
    return lines(said, by_minister if rulings else "")


def _clean(r: Reading) -> str:
    if r.result.mistakes:
        return ""
    if r.lost(r.seat) > r.review.grain:
        return tr("No one decision was clearly wrong: small slips add up to that.")
    return tr("**A clean game:** no decision was clearly wrong.")


def verdict(r: Reading) -> Screen:
    seats = r.review.seats
    ranked = sorted(range(len(seats)), key=lambda seat: seats[seat].place)
    rival = next(seat for seat in ranked if seat != r.seat)
    unattended = min(r.total(r.result.lost_unattended), r.lost(r.seat))
    by_others = tr(
        "Moves made by orders, the autopilot or the host cost about {amount} of that.",
        amount=figure(unattended),
    )
    small_print = lines(
        tr(
            "These are estimates: luck against the table's, and choices against the best found. "
            "The rest of a gap is rivals' play, or error."
        ),
        tr("They go by the scores, not the Minister's verdict.") if r.by_verdict else "",
        tr("This game was long, so they are rougher than usual.") if r.review.sampled else "",
    )
    text = paragraphs(
        " ".join([_standing(r, rival), _luck(r, rival), _choices(r, rival)]),
        lines(*(_seat_line(r, seat) for seat in ranked)),
        lines(by_others if unattended else "", _clean(r), small(small_print)),
    )
    return Screen(text, rows=_navigation(r, Page.VERDICT))


def score(r: Reading) -> Screen:
    head = r.say(
        Phrase("**Where your {score} came from**"),
        Phrase("**Where {player}'s {score} came from**"),
        score=figure(r.result.score),
    )
    parts = r.presenter.account(r.result.account)
    return Screen(lines(head, *parts), rows=_navigation(r, Page.SCORE))


def _navigation(r: Reading, page: Page) -> list[Row]:
    result, row = r.result, []
    if named := len(result.mistakes):
        label = trn("{n} costly decision", "{n} costly decisions", named)
        row.append(Reviewing(r.seat, Page.DECISION).button(label, Look.GO))
    elif result.best:
        row.append(Reviewing(r.seat, Page.DECISION).button(tr("Best decision"), Look.GO))
    if page is Page.SCORE:
        row.append(_to_verdict(r))
    elif result.account:
        row.append(Reviewing(r.seat, Page.SCORE).button(tr("The score")))
    others = (
        Reviewing(seat, page).option(isolated(name))
        for seat, name in enumerate(r.names.raw)
        if seat != r.seat
    )
    return [*button_rows(row), *menu(tr("Another player…"), others)]


def _to_verdict(r: Reading) -> Button:
    return Reviewing(r.seat).button(tr("Summary"))


def decisions_of(result: SeatReview) -> list[Decision]:
    return [*result.mistakes, *filter(None, [result.best])]


def _label(r: Reading, moment: Moment, action: Action) -> str:
    return r.presenter.answer(moment.sight, action)


def _title(r: Reading, moment: Moment, n: int) -> str:
    named = len(r.result.mistakes)
    facts = {"n": n + 1, "of": named, "round": moment.decision.round}
    title = tr("**Best decision**, round {round}", **facts)
    if n < named:
        title = tr("**Costly decision {n} of {of}**, round {round}", **facts)
    return title if r.own else f"{r.names[r.seat]} · {title}"


def _who_played(r: Reading, moment: Moment) -> str:
    move = plain(_label(r, moment, moment.played))
    match moment.decision.via:
        case Via.ORDERS:
            return tr("**Standing orders chose:** {move}", move=move)
        case Via.STAND_IN:
            return tr("**The autopilot or the host chose:** {move}", move=move)
    return r.say(Phrase("**You chose:** {move}"), Phrase("**{player} chose:** {move}"), move=move)


def _onward(r: Reading, n: int) -> list[Button]:
    later = len(decisions_of(r.result)) - n - 1
    label = tr("Best decision") if later == 1 and r.result.best else tr("Next")
    return [Reviewing(r.seat, Page.DECISION, n + 1).button(label)] * bool(later) + [_to_verdict(r)]


def _with_position(r: Reading, moment: Moment, head: str, rows: Sequence[Row]) -> Screen:
    position = r.presenter.position(moment.sight, moment.played)
    seen = lines(tr("-# **The position, as its player saw it**"), position.text)
    return compose(head, (), Screen(seen, position.notes), rows)


def decision(r: Reading, moment: Moment, n: int) -> Screen:
    answer, other = moment.decision.others[0], moment.others[0]
    gain = r.about(answer.gain, answer.error)
    facts = {"move": plain(_label(r, moment, other)), "amount": figure(abs(gain))}
    if answer.gain > 0:
        instead = tr("**Better by about {amount}:** {move}", **facts)
        why = r.presenter.why(moment.sight, other, moment.played)
    else:
        instead = tr("**Next best, about {amount} behind:** {move}", **facts)
        why = r.presenter.why(moment.sight, moment.played, other)
    head = lines(_title(r, moment, n), _who_played(r, moment), instead, small(why))
    again = Reviewing(r.seat, Page.TRY, n).button(tr("Try it"), Look.GO)
    return _with_position(r, moment, head, [[again, *_onward(r, n)]])


def _answers(moment: Moment) -> dict[Action, Answer]:
    played = Answer(moment.decision.played, 0, 0)
    return dict(
        zip([moment.played, *moment.others], [played, *moment.decision.others], strict=True)
    )


def try_it(r: Reading, moment: Moment, n: int) -> Screen:
    """List the answers by their notation, which says nothing of their worth."""
    options = [
        Reviewing(r.seat, Page.TRY, n, place).option(_label(r, moment, action))
        for place, (action, _) in sorted(
            enumerate(_answers(moment).items(), 1), key=lambda each: each[1][1].action
        )
    ]
    head = tr("**Round {round}: choose again.** It changes no record.", round=moment.decision.round)
    back = Reviewing(r.seat, Page.DECISION, n).button(tr("Back"))
    return _with_position(r, moment, head, [*menu(tr("Your answer…"), options), [back]])


def compared(r: Reading, moment: Moment, n: int, tried: int) -> Screen:
    answers = [*_answers(moment).items()]
    chosen, (best, top) = answers[tried - 1][0], max(answers, key=lambda each: each[1].gain)

    def behind(answer: Answer) -> float:
        error = max(answer.error, top.error)
        return r.about(top.gain - answer.gain, error) * (top.gain - answer.gain > 2 * error)

    rows = []
    for action, answer in sorted(answers, key=lambda each: -each[1].gain):
        move = plain(clip(_label(r, moment, action), 100))
        if action == moment.played:
            move = tr("{move} (as played)", move=move)
        worth = signed_figure(-behind(answer)) if behind(answer) else tr("About as good")
        row = f"**{tr('Best') if action == best else worth}:** {move}"
        rows.append(f"- {'👉 ' * (action == chosen)}{row}")
    head, why = tr("**That is as good as any answer found.**"), ""
    if amount := behind(dict(answers)[chosen]):
        head = tr("**That is about {amount} behind the best.**", amount=figure(amount))
        why = r.presenter.why(moment.sight, best, chosen)
    footnote = tr("-# All were tried on the same futures, and none on what really came next.")
    again = Reviewing(r.seat, Page.TRY, n).button(tr("Try another"))
    text = paragraphs(lines(head, why), lines(*rows), footnote)
    return Screen(text, rows=[[again, *_onward(r, n)]])
