"""Without suggestions, a panel gives no verdict."""

from random import Random

import pytest

from bot.games import TITLES
from render.escaping import Names
from render.order_styles import ALL_ORDERS_PAGE
from render.presenter import ORDERS_PAGE, Sight
from render.screen import BoardStyle, Screen
from tests.every_game.kits import KITS, begin, steps, variants
from tests.support import limits

GAMES = ["star-truck", "orion-trail"]
NAMES = Names(["Ann", "Bob", "Cy"])


def richest(name):
    return max(variants(name), key=lambda options: sum(map(bool, options.values())))


def pages(presenter, sight):
    """The panel, the More page, and each page that they open."""
    first = [presenter.panel(sight, ""), Screen(rows=list(presenter.more(sight)))]
    commands = (control.command for screen in first for control in limits.controls(screen))
    names = {command[7:] for command in commands if command.startswith("/panel ")}
    return [
        *first,
        *(presenter.panel(sight, name) for name in sorted({ORDERS_PAGE, ALL_ORDERS_PAGE, *names})),
    ]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (name, options)
        for name in GAMES
        for options in (
            variants(name)[0],
            richest(name),
        )
    ],
)
def test_no_page_depends_on_the_move_that_would_be_suggested(name, options):
    title, whim = TITLES[name], Random(1)
    game, pack = title.game, title.packs.load()
    _, match, log = begin(name, pack, KITS[name].short | options, 3, seed=5)
    for seat, played in steps(match, log, 5):
        view, legal = match.view(seat), game.legal(pack, match.state, seat)
        of_each_kind = {type(move): move for move in whim.sample(legal, len(legal))}
        sight = Sight(view, game.orders_type(), NAMES, BoardStyle.EMOJI, played, suggestions=False)
        shown = pages(title.presenter, sight)
        assert limits.suggested(shown[0])
        limits.assert_fits_its_share(shown[0])
        for move in of_each_kind.values():
            assert pages(title.presenter, sight._replace(suggested=move)) == shown


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(2))
async def test_any_primary_button_always_plays_on(bare, name, seed):
    options, whim = KITS[name].short | (richest(name) if seed else {}), Random(seed)
    await bare.open(name, bare.ann, bare.bob, suggestions=False, **options)
    while due := (t := await bare.table()).match.due:
        who = bare.server.people[t.table.seats[due[0]].user]
        panel = await bare.command(who, "hand")
        pressed = whim.choice(limits.suggested(panel.screen))
        assert (await bare.press(who, panel.address, pressed.command)).form is None
        assert (await bare.table()).match.length > t.match.length, pressed
