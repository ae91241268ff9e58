"""Star Truck as the host shows it."""

from types import MappingProxyType

from engine.star_truck.expansions.contracts.contests import unanswered
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.pack import Pack
from engine.star_truck.state import MOST_ROUNDS, Options, Step
from engine.star_truck.view import View
from render.language import Phrase, number, tr, trn
from render.pack_words import pack_text
from render.presenter import Presenter, Preset
from render.star_truck import (
    advice,
    board,
    briefing,
    chores,
    digest,
    ledger,
    narration,
    order_pages,
    panel,
    recap,
    refusals,
    result,
    review,
    story,
    teaching,
    warnings,
    words,
)
from render.star_truck.expansions import decrees
from render.star_truck.expansions.expanded import EXPANSIONS, in_play
from render.star_truck.verbs import OPTIONS, RULINGS, VERBS
from render.wording import duration, listed

MEANT_FOR = 6
FLAGS = {"union": Phrase("Union"), "overlap": Phrase("Overlap")}
PRESETS = (
    Preset("standard", Phrase("Standard"), Phrase("20 rounds, with contracts and decrees"), {}),
    Preset(
        "printed",
        Phrase("As printed"),
        Phrase("No contracts or decrees, and the classic cards"),
        {"contracts": False},
        ("classic", "classic-small"),
    ),
    Preset(
        "quick",
        Phrase("Quick"),
        Phrase("12 rounds, without the union"),
        {"rounds": 12, "union": False},
    ),
    Preset(
        "rivals",
        Phrase("Rivals"),
        Phrase("Trade with each other as well"),
        {"deals": True},
    ),
    Preset(
        "everything",
        Phrase("Everything"),
        Phrase("Every expansion, for those who know the game"),
        {expansion.name: True for expansion in EXPANSIONS},
    ),
)


class StarTruckPresenter(Presenter[Pack, Options, View, Orders]):
    title = "Star Truck"
    command = "truck"
    blurb = tr("Haul freight between the planets, and get rich.")
    options = OPTIONS
    verbs = VERBS
    rulings = RULINGS
    guided_options = MappingProxyType({"rounds": 8})
    presets = PRESETS

    board = staticmethod(board.board)
    hand = staticmethod(panel.hand)
    warning = staticmethod(warnings.warning)
    is_chore = staticmethod(chores.is_chore)
    more = staticmethod(panel.more)
    panel = staticmethod(panel.panel)
    page_of_order = staticmethod(order_pages.page_of_order)
    narrate = staticmethod(narration.narrate)
    losses = staticmethod(recap.losses)
    recap = staticmethod(recap.recap)
    moments = staticmethod(digest.moments)
    digest = staticmethod(digest.digest)
    story = staticmethod(story.story)
    ending = staticmethod(result.ending)
    scores = staticmethod(result.scores)
    conduct = staticmethod(result.conduct)
    decree = staticmethod(decrees.choice)
    whom = staticmethod(decrees.whom)
    decrees_voted = staticmethod(briefing.decrees_voted)
    briefing_number = staticmethod(briefing.number_of)
    briefing = staticmethod(briefing.race)
    dealings = staticmethod(result.dealings)
    ledger_reason = staticmethod(ledger.ledger_reason)
    refusal = staticmethod(refusals.refusal)
    hint = staticmethod(advice.hint)
    guide = staticmethod(teaching.guide)
    rules = staticmethod(teaching.rules)
    position = staticmethod(review.position)
    answer = staticmethod(review.answer)
    why = staticmethod(review.why)
    account = staticmethod(review.account)

    def option_label(self, name: str) -> str:
        labels = {expansion.name: expansion.title for expansion in EXPANSIONS} | FLAGS
        return labels[name]()

    def settings(self, pack: Pack, options: Options) -> list[str]:
        name = pack_text(pack, pack.name)
        said = [
            tr("**Map:** {map}, best with up to {most}", map=name, most=MEANT_FOR)
            if pack.most_seats > MEANT_FOR
            else tr("**Map:** {map}", map=name),
            tr("**Ends:** {limits}", limits=listed(_limits(options), "or")),
            _order_of_play(options),
            tr("**Union:** on") if options.union else tr("**Union:** off"),
        ]
        if limit := options.dock_limit:
            said.append(
                trn(
                    "**Dock limit:** {n} turn on one planet",
                    "**Dock limit:** {n} turns on one planet",
                    limit,
                )
            )
        if _keeps_to_the_print(pack):
            said.append(tr("**Cards:** none overrides a printed rule"))
        if options.contracts:
            said.append(tr("**Contracts and decrees:** added to the printed rules"))
        if expansions := [each.title() for each in in_play(options) if each.name != "contracts"]:
            said.append(tr("**Expansions:** {expansions}", expansions=listed(expansions)))
        return said

    def progress(self, view: View) -> str:
        options = view.options
        if not view.round and view.step is Step.SETUP:
            return tr("Set-up")
        if options.turns_a_shift > 1 and view.step is not Step.OVER:
            return _shift_progress(view)
        if options.rounds or options.last_round != MOST_ROUNDS:
            last = view.round if view.ending and view.step is not Step.OVER else options.last_round
            return tr("Round {round} of {last}", round=view.round, last=last)
        if view.ending:
            return tr("Round {round}, the last", round=view.round)
        return words.dotted(tr("Round {round}", round=view.round), *_goals(view))

    def summons(self, view: View) -> str:
        if view.step is Step.SETUP:
            return tr("pick a truck and a planet")
        if not view.options.overlap:
            return tr("it's your turn")
        return trn(
            "play your turn when you like",
            "play your shift of {n} turns when you like",
            len(_shift(view)),
        )

    def tip(self, view: View, number: int) -> str:
        return "" if view.step is Step.SETUP or unanswered(view) else teaching.TIPS[number]()


def _keeps_to_the_print(pack: Pack) -> bool:
    asks = any(card.choices for card in pack.events)
    return all(job.plain for job in pack.work_orders) and not (asks or pack.perks)


def _limits(options: Options) -> list[str]:
    ends = []
    if options.rounds or options.last_round != MOST_ROUNDS:
        ends.append(trn("after {n} round", "after {n} rounds", options.last_round))
    if options.wealth:
        ends.append(tr("at a wealth of {wealth}", wealth=number(options.wealth)))
    if passes := options.deck_passes:
        ends.append(
            trn("after {n} time through the deck", "after {n} times through the deck", passes)
        )
    if options.time_limit:
        ends.append(tr("after {time}", time=duration(options.time_limit)))
    return ends


def _order_of_play(options: Options) -> str:
    if not options.overlap:
        return tr("**Order of play:** round the table, one turn at a time")
    return trn(
        "**Overlap:** everyone plays each turn when they like, in any order",
        "**Overlap:** everyone plays {n} turns at a time, when they like",
        options.shift,
    )


def _shift(view: View) -> range:
    """Return the rounds of the shift under way."""
    return range(view.round - (view.round - 1) % view.options.shift, view.end_of_shift + 1)


def _shift_progress(view: View) -> str:
    options, shift = view.options, _shift(view)
    known = view.ending or options.rounds or options.last_round != MOST_ROUNDS
    facts = {"round": view.round, "first": shift[0], "end": shift[-1], "last": view.last_round}
    if len(shift) == 1:  # only the last can be so short
        return tr("Round {round} of {last}", **facts)
    if view.seat in view.due:
        facts |= {"turn": shift.index(view.round) + 1, "turns": len(shift)}
        if known:
            return tr("Round {round} of {last}, turn {turn} of your {turns}", **facts)
        now = tr("Round {round}, turn {turn} of your {turns}", **facts)
    elif known:
        return tr("Rounds {first} to {end} of {last}", **facts)
    else:
        now = tr("Rounds {first} to {end}", **facts)
    return words.dotted(now, *_goals(view))


def _goals(view: View) -> list[str]:
    wealth, passes = view.options.wealth, view.options.deck_passes
    return [
        tr("playing to {wealth}", wealth=number(wealth)) if wealth else "",
        tr("deck {n} of {last}", n=view.passes + 1, last=passes) if passes else "",
    ]
