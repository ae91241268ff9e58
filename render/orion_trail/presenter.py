"""Orion Trail as the host shows it."""

from types import MappingProxyType

from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.pack import Pack
from engine.orion_trail.state import MOST_ROUNDS, ROUNDS_AFTER_ARRIVAL, Options, Step
from engine.orion_trail.view import View
from render.language import Phrase, choice, tr, trn
from render.orion_trail import (
    board,
    controls,
    ending,
    forecast,
    headlines,
    hint,
    ledger,
    narration,
    order_pages,
    panel,
    recap,
    refusals,
    review,
    teaching,
    words,
)
from render.orion_trail.verbs import OPTIONS, RULINGS, VERBS
from render.pack_words import pack_text
from render.presenter import Presenter, Preset

OVERLAP = Phrase(
    "**Fly at once:** everyone flies in secret; crew cards are shown after the flights"
)
CARD_ORDER = Phrase("**Fly at once:** off, so ships fly one after another, in card order")
OPTION_LABELS = {"harsh": Phrase("Harsh rolls"), "overlap": Phrase("Fly at once")}
_USUAL = {"legs": 4, "harsh": False, "ship": None, "difficulty": None}
PRESETS = (
    Preset("standard", Phrase("The whole trail"), Phrase("28 steps, about 9 rounds"), _USUAL),
    Preset("short", Phrase("Short hop"), Phrase("14 steps, about 6 rounds"), _USUAL | {"legs": 2}),
    Preset(
        "hard",
        Phrase("Hard going"),
        Phrase("Only 4 money each: expect to lose settlers"),
        _USUAL | {"difficulty": "hard"},
    ),
)


class OrionTrailPresenter(Presenter[Pack, Options, View, Orders]):
    title = "Orion Trail"
    command = "trail"
    blurb = tr("Race your settlers to Orion, and try not to die of space dysentery.")
    options = OPTIONS
    presets = PRESETS
    verbs = VERBS
    rulings = RULINGS
    guided_options = MappingProxyType({"legs": 2})

    board = staticmethod(board.board)
    hand = staticmethod(panel.hand)
    warning = staticmethod(forecast.warning)
    panel = staticmethod(panel.panel)
    more = staticmethod(controls.more)
    page_of_order = staticmethod(order_pages.page_of_order)
    narrate = staticmethod(narration.narrate)
    digest = staticmethod(headlines.digest)
    losses = staticmethod(recap.losses)
    recap = staticmethod(recap.recap)
    moments = staticmethod(headlines.moments)
    scores = staticmethod(ending.scores)
    ending = staticmethod(ending.ending)
    ledger_reason = staticmethod(ledger.ledger_reason)
    refusal = staticmethod(refusals.refusal)
    hint = staticmethod(hint.hint)
    tip = staticmethod(teaching.tip)
    guide = staticmethod(teaching.guide)
    rules = staticmethod(teaching.rules)
    answer = staticmethod(review.answer)
    why = staticmethod(review.why)
    account = staticmethod(review.account)

    def option_label(self, name: str) -> str:
        return OPTION_LABELS[name]()

    def settings(self, pack: Pack, options: Options) -> list[str]:
        name = pack_text(pack, pack.name)
        said = [
            trn(
                "**Trail:** {pack}, {n} step",
                "**Trail:** {pack}, {n} steps",
                options.orion,
                pack=name,
            )
        ]
        if options.ship:
            said.append(tr("**Every ship:** {ship}", ship=words.HULLS[options.ship]()))
        if options.difficulty:
            said.append(tr("**Difficulty:** {level}", level=choice(options.difficulty)))
        if options.harsh:
            said.append(tr("**Harsh rolls:** a roll equal to your speed counts as a low one"))
        return [*said, OVERLAP() if options.overlap else CARD_ORDER()]

    def progress(self, view: View) -> str:
        capped = view.last_round < MOST_ROUNDS or view.round > MOST_ROUNDS - ROUNDS_AFTER_ARRIVAL
        if capped and view.step is not Step.OVER:
            return tr("Round {round} of at most {last}", round=view.round, last=view.last_round)
        return tr("Round {round}", round=view.round)

    def summons(self, view: View) -> str:
        if view.options.overlap:
            # The same for every view, since the channel must not learn who has set off.
            return tr("choose your crew and fly")
        return tr("choose your crew") if view.step is Step.CHOOSE else tr("it's your turn")
