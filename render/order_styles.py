"""The first page of standing orders: a few ready-made styles, with the rest one press deeper."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.notation import Action
from render.fitting import clip
from render.language import Phrase, tr
from render.presenter import ORDERS_PAGE, TEXT_ROOM
from render.screen import Screen, button, button_rows, page
from render.wording import lines, paragraphs

ALL_ORDERS_PAGE = f"{ORDERS_PAGE}-all"


class OrderStyle(NamedTuple):
    instruction: Action
    name: Phrase
    does: Phrase
    in_force: bool
    offered: bool


def styles_page(styles: Sequence[OrderStyle], besides: Sequence[str]) -> Screen:
    """`besides` says what is set that the style in force, if there is one, does not cover."""
    in_force = next((each.name() for each in styles if each.in_force), tr("your own orders"))
    text = paragraphs(
        tr("**Standing orders** are private, and play for you."),
        lines(*(f"- **{each.name()}:** {each.does()}" for each in styles)),
        lines(tr("In force: **{style}**", style=in_force), *(f"-# {line}" for line in besides)),
    )
    picks = [button(each.name(), each.instruction) for each in styles if each.offered]
    deeper = button(tr("All orders…"), page(ALL_ORDERS_PAGE))
    return Screen(clip(text, TEXT_ROOM), rows=[*button_rows(picks), [deeper]])
