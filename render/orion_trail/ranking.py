"""Ranking the new crew card, which ends a flight with overlap."""

from collections.abc import Sequence

from engine.notation import Action
from engine.orion_trail.actions import Rank
from engine.orion_trail.computers import steady
from engine.orion_trail.view import View
from render.language import local, tr
from render.orion_trail import marks, trail, words
from render.pack_words import pack_text
from render.screen import BoardStyle, Row, Screen, button, button_rows, menu, option, page
from render.wording import lines, paragraphs

RANK_PAGE = "rank"
"""The cards ranked so far follow, as in `rank-7-3`, so that the page holds no state."""
AT_A_SHOP = 3
"""The steps ahead that fit a phone, beside prices and purchases."""


def completed(view: View, first: Sequence[int]) -> Rank:
    """Fill a ranking's empty places as the suggested move would."""
    rest = steady.ranked(view, (card for card in view.reach if card not in first))
    beyond = [card for card in first if card not in view.reach]  # left in, for the rules to refuse
    return Rank(tuple(beyond or [*first, *rest][: view.places]))


def question(view: View, style: BoardStyle) -> str:
    if len(view.reach) < 2:
        return tr("Buy what you need, then end your flight.")
    ask = tr("**Hire new crew** for the steps ahead.")
    caveat = ""
    if view.places > 1:
        caveat = tr(
            "-# Lower numbers pick first, then you get your best of the first {planning} left.",
            planning=view.crew.planning,
        )
    held = next(view.pack.crew_card[card] for card in view.hand if card != view.me.played)
    kept = tr(
        "-# You keep {card}: {talents}.",
        card=pack_text(view.pack, held.name),
        talents=words.talents(held),
    )
    # In the other styles, the buttons have no emoji to show the symbols.
    unmarked = () if style is BoardStyle.EMOJI else view.reach
    cards = (words.crew(view.pack, view.pack.crew_card[card], style) for card in unmarked)
    road = trail.ahead(view, style, AT_A_SHOP if view.market else trail.LOOK_AHEAD)
    return paragraphs(lines(ask, road), lines(*cards, kept, caveat))


def _with(view: View, first: tuple[int, ...], card: int) -> Action | str:
    cards = (*first, card)
    if len(cards) == view.places:
        return Rank(cards)
    return page("-".join([RANK_PAGE, *map(str, cards)]))


def own_ranking(view: View) -> list[Row]:
    """Offer to rank by hand, where one press cannot say it all."""
    cards = (view.pack.crew_card[card] for card in view.reach if view.places > 1)
    return menu(
        tr("Rank the crew yourself…"),
        (
            option(
                local(view.pack, c.name),
                _with(view, (), c.number),
                words.talents(c),
                marks.SYMBOLS[c.symbol],
            )
            for c in cards
        ),
    )


def page_of(view: View, style: BoardStyle, name: str) -> Screen | None:
    """Ask for the next place, or return None if the page no longer fits the flight."""
    typed = dict.fromkeys(name.split("-")[1:])
    known = {str(card): card for card in view.reach}
    if not (0 < len(typed) < view.places and typed.keys() <= known.keys()):
        return None
    first = tuple(known[card] for card in typed)
    crew = view.pack.crew_card
    rest = [crew[card] for card in view.reach if card not in first]
    names = [pack_text(view.pack, crew[card].name) for card in first]
    if len(first) == 1:
        ask = tr("**Which card, if you cannot have {card}?**", card=names[0])
    else:
        ask = tr(
            "**Which card, if you can have neither {first} nor {second}?**",
            first=names[0],
            second=names[1],
        )
    buttons = [
        button(
            local(view.pack, card.name),
            _with(view, first, card.number),
            emoji=marks.SYMBOLS[card.symbol],
        )
        for card in rest
    ]
    text = lines(
        ask, *(words.crew(view.pack, card, style) for card in rest), trail.ahead(view, style)
    )
    return Screen(text, rows=button_rows(buttons))
