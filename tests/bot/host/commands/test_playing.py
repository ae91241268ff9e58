"""A Star Truck turn as its player and the channel see it."""

import asyncio
import re
from itertools import pairwise

import pytest
from discord import MessageFlags

from bot.host.messages import Address
from bot.host.people.person import Caller, Person
from engine.star_truck.state import Step
from tests.support.world import components, labels, primaries, text


@pytest.fixture
async def players(world):
    return await world.under_way("star-truck", *world.members("Ann", "Bob"))


async def rolled(world, roll, square="A1", cargo_to=(), permits=None):
    """Put the current truck on a square with a roll made, the other far away."""
    async with world.rigged() as s:
        state, pack = s.match.state, s.pack
        ((seat, turn),) = state.turns.items()
        captain = state.captains[seat]
        state.captains[1 - seat].square = pack.board.squares["L12"]
        turn.step, turn.roll, captain.square = Step.MOVE, roll, pack.board.squares[square]
        for planet in cargo_to:
            jobs = enumerate(pack.work_orders)
            card = next(n for n, j in jobs if j.to == planet and j.permits and j.seal == "none")
            state.deck.remove(card)
            captain.cargo += (card,)
        jobs = [pack.work_orders[card] for card in captain.cargo]
        captain.permits = (
            tuple({p for j in jobs for p in j.permits}) if permits is None else permits
        )
    return jobs


async def where(world, who):
    s = await world.table()
    return s.pack.board.names[s.match.state.captains[s.table.seat_of(who.id)].square]


async def test_the_next_player_gets_one_ping_with_the_round_the_story_and_the_board(world, players):
    first, second = players
    mark = len(world.env.http_requests)
    await world.take_turn(first)
    loud = [body for _, body in world.sent(mark) if not body.get("flags")]
    (ping,) = loud
    assert ping["content"].startswith(f"{second.mention}, it's your turn. **Round 1 of 20**")
    assert ping["allowed_mentions"]["users"] == [second.id]
    headline = ping["content"].split("\n\n")[1]
    assert first.name in headline or headline == f"**{second.name}** took the lead."
    assert ping["content"].count("🔹") >= 50


async def test_a_turn_costs_at_most_three_rate_limited_requests(world, players):
    for _ in range(12):
        mark = len(world.env.http_requests)
        await world.play(players, turns=1)
        paths = [request.path for request in world.env.http_requests[mark:]]
        assert 1 <= sum(not path.startswith(("/interactions", "/webhooks")) for path in paths) <= 3


async def test_everyone_is_warned_as_the_end_nears(world):
    players = await world.under_way("star-truck", *world.members("Ann", "Bob"), rounds=4)
    await world.play(players)
    said = "".join(post.content for post in world.posts())
    assert re.findall(r"\*\*(\d rounds to go|This is the last round)", said) == [
        "3 rounds to go",
        "2 rounds to go",
        "This is the last round",
    ]


async def test_only_a_player_who_must_decide_has_a_primary_button(world, players):
    first, second = players
    assert len(primaries(await world.slash(first, "hand"))) == 1
    waiting = await world.slash(second, "hand")
    assert primaries(waiting) == []
    assert f"Waiting for {first.name}" in text(waiting)
    assert "no seat" in text(await world.slash(world.member("Cy"), "hand"))


async def test_after_a_roll_deliveries_come_first_then_courses_then_any_square(world, players):
    (job,) = await rolled(world, 6, cargo_to=["Bureaucratia"])
    panel = await world.slash(players[0], "hand")
    pay = (await world.table()).view((await world.table()).match.due[0]).cheapest.pay
    assert pay >= job.pay
    assert labels(panel)[:2] == [f"Deliver at Bureaucratia · +{pay}", "Elsewhere…"]
    assert "👉🏦" in panel.content
    panel = await world.press(players[0], panel, "Elsewhere")
    heading = next(c for c in components(panel) if c.get("placeholder", "").startswith("Head"))
    assert re.fullmatch(r"Fly to \w+: \d+% to dock next turn", heading["options"][0]["description"])
    offered = await world.suggest(players[0], "truck move", "square")
    assert next(iter(offered.values())) == "E3"
    await world.pick(players[0], await world.press(players[0], panel, "Exact square"), "C3")
    assert await where(world, players[0]) == "C3"


@pytest.mark.parametrize(("typed", "square"), [("c3", "C3"), (" C 3", "C3"), ("earth ii", "B2")])
async def test_typed_squares_forgive_case_and_spaces(world, players, typed, square):
    await rolled(world, 4)
    await world.slash(players[0], "truck move", square=typed)
    assert await where(world, players[0]) == square


async def test_a_refusal_is_private_says_what_to_do_and_changes_nothing(world, players):
    first, second = players
    await rolled(world, 4)
    before, mark = (await world.table()).match.save(), len(world.env.http_requests)
    for who, command, options, why in (
        (
            first,
            "truck move",
            {"square": "B1"},
            "cannot be reached in exactly 4 steps. Try Earth II",
        ),
        (first, "truck move", {"square": "Z99"}, "run from A1 to L12"),
        (first, "truck move", {"square": "Erth II"}, "Did you mean Earth II?"),
        (first, "truck buy", {"permit": "hazmat"}, "End your move with"),
        (first, "trail fly", {}, "This table plays Star Truck: use `/truck`"),
        (second, "truck roll", {}, "It is not your turn"),
    ):
        reply = await world.slash(who, command, **options)
        assert reply.ephemeral
        assert why in text(reply)
    assert (await world.table()).match.save() == before
    assert not world.sent(mark)


async def test_a_landing_that_would_lose_a_cargo_asks_first(world, players):
    first = players[0]
    (job,) = await rolled(world, 6, cargo_to=["Bureaucratia"], permits=())
    asked = await world.slash(first, "truck move", square="E3")
    assert f"you would lose {job.cargo}" in text(asked)
    assert await where(world, first) == "A1"
    await world.press(first, asked, "Do it anyway")
    assert job.cargo in text(await world.slash(first, "log"))


async def test_an_old_button_does_nothing_and_shows_the_current_panel(world, players):
    first = players[0]
    old, fresh = await world.slash(first, "hand"), await world.slash(first, "hand")
    buy = primaries(old)[0]["label"]
    await world.press(first, fresh, buy)
    before = (await world.table()).match.save()
    reply = await world.press(first, old, buy)
    assert "out of date" in text(reply)
    assert primaries(reply) == primaries(fresh)
    assert (await world.table()).match.save() == before


async def test_heading_toward_a_planet_sets_a_course_that_flies_until_cancelled(world, players):
    first, second = players
    await rolled(world, 2)
    courses = await world.press(first, await world.slash(first, "hand"), "Elsewhere")
    panel = await world.pick(first, courses, "Last Chance")
    assert "Course: Last Chance (K11)" in text(panel)
    await world.take_turn(second)
    assert await world.due(players) == [second]
    assert "rolled" in text(await world.slash(second, "log"))
    panel = await world.slash(first, "hand")
    assert "Your orders have played for you" in text(panel)
    assert "have played for you" not in text(await world.slash(first, "hand"))
    await world.press(first, panel, "Cancel course")
    await world.press(first, await world.slash(first, "hand"), "Orders")
    assert (await world.table()).table.seats[
        (await world.table()).table.seat_of(first.id)
    ].orders == {}


async def test_an_order_that_no_longer_fits_stops_and_says_why_until_the_next_move(world):
    first, second = await world.under_way("star-truck", *world.members("Ann", "Bob"), rounds=2)
    await world.slash(second, "truck orders permit", permit="luxury")
    await world.take_turn(first)
    assert "Luxury" not in text(world.last_post())
    assert "Your order to buy Luxury was dropped" in text(await world.slash(second, "hand"))
    assert "was dropped" in text(await world.slash(second, "hand"))
    await world.take_turn(second)
    panel = await world.slash(second, "hand")
    assert "was dropped" not in text(panel)
    notices = await world.press(second, await world.press(second, panel, "More"), "Notices")
    assert "Your order to buy Luxury was dropped" in text(notices)


async def test_the_orders_page_stays_open_while_orders_are_set(world, players):
    page = await world.press(players[1], await world.slash(players[1], "orders"), "All orders")
    page = await world.pick(players[1], page, "Accept plain jobs paying 500+")
    page = await world.pick(players[1], page, "Only jobs to Rust Belt")
    assert "Plain jobs: accept those paying 500 or more to Rust Belt" in text(page)
    assert "Standing orders" in text(page)


async def test_hands_come_by_silent_dm_at_most_once_a_turn_and_open_the_panel(world, players):
    first, _ = players
    for _ in range(20):
        before = [len(world.dms(player)) for player in players]
        await world.play(players, turns=1)
        assert all(len(world.dms(p)) - had <= 1 for p, had in zip(players, before, strict=True))
    hands = world.dms(first)
    assert len(hands) > 1
    assert all("Ministry cards" in hand.content for hand in hands)
    assert all(old.content != new.content for old, new in pairwise(hands))
    assert all(hand.flags.value & MessageFlags.suppress_notifications.flag for hand in hands)
    assert "credits" in text(await world.press(first.user, hands[0], "My panel"))


async def test_hands_by_dm_can_be_turned_off_and_pings_moved_there(world):
    ann, bob = world.members("Ann", "Bob")
    await world.slash(ann, "prefs", hands_by_dm=False)
    await world.slash(bob, "prefs", ping="dm")
    await world.open("star-truck", ann, bob)
    assert not world.dms(ann)
    (ping,) = world.dms(bob)
    assert ping.content.startswith(f"{bob.mention}, pick a truck")
    assert not ping.flags.suppress_notifications
    assert sorted((ping.user, ping.by_dm) for ping in world.pings()) == [
        (ann.id, False),
        (bob.id, True),
    ]


async def test_a_ping_that_bounces_off_closed_dms_goes_to_the_channel(world):
    ann, bob = world.members("Ann", "Bob")
    await world.slash(bob, "prefs", ping="dm")
    world.close_dms(bob)
    await world.open("star-truck", ann, bob)
    assert [ping.user for ping in world.pings()] == [ann.id, bob.id]


async def test_a_newcomer_gets_one_tip_on_each_of_their_first_three_turns(world):
    async def tips_in_a_game(ann):
        await world.open("star-truck", ann, computers=1, rounds=5)
        tips = []
        while await world.due([ann]):
            tips += re.findall(r"Tip:\*\* (.*)", text(await world.slash(ann, "hand")))
            await world.take_turn(ann)
        return tips

    ann = world.member("Ann")
    tips = await tips_in_a_game(ann)
    assert len(tips) == len(set(tips)) == 3
    assert await tips_in_a_game(ann) == []


async def test_each_permit_says_how_many_jobs_it_unlocks(world, players):
    panel = await world.press(players[0], await world.slash(players[0], "hand"), "Permits")
    shop = next(c for c in components(panel) if c.get("placeholder", "").startswith("Buy a permit"))
    assert len(shop["options"]) == 7
    assert all(re.search(r"Opens \d+ jobs?", o["description"]) for o in shop["options"])


async def test_the_hint_gives_the_experts_move_and_plays_it(world, players):
    first = players[0]
    hint = await world.press(
        first, await world.press(first, await world.slash(first, "hand"), "More"), "Hint"
    )
    assert "**Hint:** " in text(hint)
    assert len(primaries(hint)) == 1
    before = (await world.table()).match.length
    await world.press(first, hint, "Expert: ")
    assert (await world.table()).match.length == before + 1


async def test_the_board_comes_in_three_styles_and_follows_prefs(world, players):
    first = players[0]
    assert "🌍" in text(await world.slash(first, "board"))
    assert "```\n   A B C D E F G H I J K L" in text(
        await world.slash(first, "board", style="text")
    )
    await world.slash(first, "prefs", board_style="prose")
    prose = await world.slash(first, "board")
    assert re.search(rf"{first.name} is worth 2,250, and is at .+", text(prose))
    assert text(prose).isascii()
    assert "🌍" in text(await world.press(first, prose, "As emoji"))


async def test_the_log_shows_a_work_order_to_its_drawer_alone(world, players):
    first, second = players
    async with world.rigged() as s:
        job = s.pack.work_orders[0]
        s.match.state.deck.remove(0)
        s.match.state.deck.append(0)
    await world.slash(first, "truck draw")
    await world.slash(first, "truck accept")
    await world.slash(first, "truck stay")
    assert job.cargo in text(await world.slash(first, "log"))
    others = [await world.slash(who, "log") for who in (second, world.member("Cy"))]
    for message in (*others, await world.slash(second, "hand"), *world.posts(), *world.dms(second)):
        assert job.cargo not in text(message)
    assert f"{first.name} loaded a cargo" in text(others[1])


async def test_rules_are_paged_with_or_without_a_game(world):
    ann = world.member("Ann")
    page = await world.press(ann, await world.slash(ann, "rules"), "Orion Trail")
    said = text(page)
    while any(label.startswith("Next") for label in labels(page)):
        page = await world.press(ann, page, "Next")
        said += text(page)
    assert "Steven Cole" in said
    await world.open("star-truck", ann, computers=1)
    assert "exactly that many steps" in text(
        await world.pick(ann, await world.slash(ann, "rules"), "Moving")
    )


async def test_eight_hostile_names_with_full_holds_stay_text_and_within_limits(world):
    names = ["@everyone", "<@1234567890>", "[x](https://evil.example)", "discord.gg/raid", "# big"]
    names += ["```", "||*_~", "🚚" * 20]
    players = world.members(*(name.ljust(32, "*") for name in names))
    players = await world.under_way("star-truck", *players)
    async with world.rigged() as s:
        state = s.match.state
        jobs = sorted(range(len(s.pack.work_orders)), key=lambda n: -len(s.pack.cards[n].cargo))
        for n, captain in enumerate(state.captains):
            captain.cargo, captain.credits = tuple(jobs[n:48:8]), 999_999
            captain.permits = s.pack.permits[:6]
        state.deck = [card for card in state.deck if card not in jobs[:48]]
    await world.play(players, turns=9)
    for style in ("emoji", "text", "prose"):
        await world.slash(players[0], "board", style=style)
    said = "".join(map(text, [*world.posts(), await world.slash(players[0], "log")]))
    for live in (
        "@everyone",
        "<@1234567890>",
        "[x](",
        "https://",
        "discord.gg",
        "\n# ",
        "```",
        "||",
    ):
        assert live not in said
    assert "discord.\u200bgg/raid\\*\\*" in said


async def test_three_choices_at_the_same_instant_all_count_and_reveal_once(world):
    players = world.members("Ann", "Bob", "Cy")
    await world.open("orion-trail", *players)
    s, posted = await world.table(), len(world.posts())
    presses = [
        world.env.bot.service.press(
            Caller(Person(player.id, player.name), n + 1, None, 0),
            Address(s.table.id, n, s.table.seats[n].prompt),
            f"choose {s.match.state.hands[n][0]}",
        )
        for n, player in enumerate(players)
    ]
    replies = await asyncio.gather(*presses)
    await world.host.tasks.idle()
    assert not any("⛔" in reply.screen.text for reply in replies)
    ships = (await world.table()).match.state.ships
    assert [ship.played for ship in ships] == [hand[0] for hand in s.match.state.hands]
    name = s.pack.crew_card[ships[0].played].name
    assert name in text(await world.slash(players[0], "log"))
    assert sum("<@" in post.content for post in world.posts()[posted:]) == 1


async def test_the_crew_buttons_of_a_dm_work_until_the_cards_are_shown(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("orion-trail", ann, bob)
    (hand,), cards = world.dms(ann), (await world.table()).match.state.hands[0]
    await world.slash(ann, "trail difficulty", level="hard")
    await world.slash(ann, "trail play", card=str(cards[0]))
    await world.press(ann.user, hand, labels(hand)[1])
    assert (await world.table()).match.state.chosen[0] == cards[1]

    (hand,) = world.dms(bob)
    await world.take_turn(bob)
    before = (await world.table()).match.save()
    assert "out of date" in text(await world.press(bob.user, hand, labels(hand)[1]))
    assert (await world.table()).match.save() == before


async def test_dues_are_set_without_leaving_the_orders_page(world, players):
    page = await world.press(players[1], await world.slash(players[1], "orders"), "All orders")
    page = await world.pick(players[1], page, "Forfeit")
    assert "Standing orders" in text(page)
    assert "Dues: forfeit" in text(page)


async def test_a_second_guided_game_closes_the_first(world):
    ann = world.member("Ann")
    first = await world.press(ann, await world.slash(ann, "help"), "Learn Star Truck")
    await world.press(ann, await world.slash(ann, "help"), "Learn Orion Trail")
    for label in (primaries(first)[0]["label"], "More"):
        assert re.search("has closed|is over", text(await world.press(ann, first, label)))


@pytest.mark.parametrize(
    ("game", "at_the_start", "later", "in_full"),
    [
        (
            "star-truck",
            [],
            [],
            ["Credits and cards", "Planets"],
        ),
        (
            "orion-trail",
            [],
            [],
            ["The trail, and who helps", "The crew line, from the front", "Ships"],
        ),
    ],
)
async def test_a_ping_leaves_the_details_to_the_board(world, game, at_the_start, later, in_full):
    ann, _ = players = world.members("Ann", "Bob")
    await world.under_way(game, *players)
    await world.play(players, turns=1)
    boards = [post.embeds for post in world.posts() if "My panel" in labels(post)]
    shown = [boards[0], boards[-1], (await world.slash(ann, "board")).embeds]
    titles = [[embed.title for embed in embeds] for embeds in shown]
    assert titles == [at_the_start, later, in_full]
