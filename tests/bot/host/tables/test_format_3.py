"""A format 3 database, with everything under way at once, must open and play on.

Commit f8aff38 wrote format-3.db. Reopen it at 1798809000 (2027-01-01 13:10 UTC), ten minutes after
it was closed. Never regenerate it. The tests keep to what players send and see, and the custom ids
in them are those of buttons that f8aff38 sent.

Users 201, 202 and 203 are Ann, Bob and Cat of channel 2, and so on. Mo is a moderator with no seat.
Channels 14, 15, 17 and 18 have leagues, whose threads are 31 to 35. Channel 20 takes results.
Notices that are hard to come by were put in the outbox by hand, most of them for channels 4 and 16,
so they tell of things that did not happen there.
"""

import re
import shutil
from pathlib import Path

import pytest

from bot.games import TITLES
from bot.host.messages import Address
from bot.host.people.person import Caller, Person
from bot.host.service import Service
from engine.export import verify
from tests.bot.host.monkey.server import Server
from tests.bot.store.hand_clock import HandClock
from tests.support.limits import controls, suggested, words_of

FIXTURE = Path(__file__).parents[3] / "fixtures" / "format-3.db"
REOPEN_AT = 1_798_809_000
GUILD, GUS, MO = 90, 98, 99
NAMES = {1: "Ann", 2: "Bob", 3: "Cat", 4: "Dee", 5: "Eve", GUS: "Gus", MO: "Mo"}
GAMES = {name: title.game for name, title in TITLES.items()}
HOUR = 3600


def person(user):
    return Person(user, NAMES[user % 100], manages=user == MO)


class Chat(Server):
    def __init__(self):
        super().__init__()
        self.retired = []

    async def retire(self, posted):
        self.retired.append(posted.channel)

    async def member(self, guild, user):
        return person(user)


class Bot:
    def __init__(self, service, chat, clock):
        self.service, self.chat, self.clock = service, chat, clock

    def caller(self, user, channel=None, locale=""):
        return Caller(
            person(user), self.chat.new_id(), GUILD, channel or user // 100, locale=locale
        )

    async def wait(self, seconds=0.01):
        await self.clock.run(seconds, self.service.host.tasks)

    async def command(self, user, name, /, at=None, locale="", **options):
        reply = await self.service.command(self.caller(user, at, locale), name, options)
        await self.wait()
        return reply

    async def says(self, user, name, /, **options):
        return words_of((await self.command(user, name, **options)).screen)

    async def press(self, user, custom_id, at=None):
        address, _, command = custom_id.split(":", 2)
        reply = await self.service.press(self.caller(user, at), Address.read(address), command)
        await self.wait()
        return reply

    async def answer(self, user, custom_id, at=None):
        return words_of((await self.press(user, custom_id, at)).screen)

    def heard(self, where):
        """Return all that was sent to a channel, or by DM to a user."""
        letters = [each for each in self.chat.letters if where == (each.user or each.channel)]
        return "\n".join(words_of(letter.message.screen) for letter in letters)

    async def play(self, user, panel):
        """Make the suggested moves for as long as there are any, and count them."""
        made = 0
        while moves := suggested(panel.screen):
            made += 1
            assert made < 300, words_of(panel.screen)
            panel = await self.press(user, f"{panel.address}::{moves[0].command}")
        return made

    async def play_out(self, channel, *users):
        """Play a game to its end, and return its export once that has been verified."""
        while sum([await self.play(u, await self.command(u, "hand", at=channel)) for u in users]):
            pass
        export = await self.command(users[0], "export", at=channel)
        return verify(export.screen.attachment.data, GAMES)[0]


@pytest.fixture
async def bot(tmp_path, errors, slow_heartbeat):
    chat, clock = Chat(), HandClock()
    clock.time = REOPEN_AT
    service = await Service.start(TITLES, Path(shutil.copy(FIXTURE, tmp_path)), chat, clock)
    try:
        await service.host.tasks.idle()
        await service.host.sleeper.online()
        yield Bot(service, chat, clock)
    finally:
        await service.stop()


# Each letter that is owed, in order for its channel or user, under the name that f8aff38 gave it.
LETTERS = {
    3: [("News", "**Vote 1** was withdrawn"), ("VoteOpened", "**Ann** asks to commend **Bob**")],
    4: [
        ("SeatHeld", "<@403>, Ann invites you"),
        ("LobbyChanged", "Race your settlers"),
        ("Lobby", "Race your settlers"),
        ("PlayersWanted", "<@&92>, Orion Trail in <#4> is looking for players"),
        ("StillPlaying", "do you still want to play"),
        ("RematchOpen", "**Ann** has opened a rematch"),
        ("LobbyClosing", "this lobby closes <t:1798894816:R>"),
    ],
    5: [("SeatOffered", "<@504>, will you take over Bob's seat?")],
    6: [("Disputed", "needs a ruling.\n> Bob stayed at Earth II")],
    7: [("News", "paused the game. Reason: “Holidays”")],
    11: [("GameOver", "**Bob** wins!")],
    14: [
        ("PAUSED", "**Cup** is paused"),
        ("RESUMED", "**Cup** goes on"),
        ("ROUND", "**Cup: round 2 of 2** has begun"),
        ("STANDINGS", "**Cup** after round 1 of 2"),
        ("NO_THREADS", "I could not open a thread"),
        ("RESTORED", "Anything done in **Cup** since that backup"),
    ],
    16: [
        ("Summons", "Cat stayed at Last Chance"),
        ("Nudged", "<@1602>, the table is waiting for you"),
        ("Stopped", "stopped because of a fault"),
        ("YourTurn", "<@1602>, it's your turn"),
        ("OnAutopilot", "<@1603>, you missed two turns"),
        ("OnYourPanel", "<@1602>, there is news for you"),
        ("News", "Dee resigned as Minister"),
    ],
    17: [
        ("CORRECTED", "A verdict has corrected the standings"),
        ("CHAMPION", "**Bob** is the Champion of **Duel**"),
    ],
    18: [("CANCELLED", "**Flop** is cancelled"), ("LAPSED", "Nobody started **Flop**")],
    20: [("Report", "By a verdict, **Bob** won Duel"), ("Report", "**Bob** won Star Truck")],
    21: [("Moved", "The game goes on in <#16>")],
    33: [("LeagueTable", "This is your league table"), ("Errand", "Eve left, and Sprocket")],
    35: [("GameOver", "wins, by the Minister's verdict")],
    MO: [
        ("ChannelLost", "Send Messages"),
        ("DecreesDealt", "Pick a decree"),
        ("Stalled", "waited 3 days for Bob"),
        ("AllAway", "nobody is left to play"),
        ("SeatDeclined", "Dee declined Bob's seat"),
        ("SeatOfferLapsed", "Bob's seat ended unanswered"),
    ],
    101: [("Happened", "Offer 4 is accepted")],
    102: [("Happened", "You get: the Rust Belt permit")],
    103: [("Happened", "You get: 11 credits")],
    401: [
        ("SeatFreed", "Dee will not play"),
        ("LobbyLapsed", "closed after 7 days"),
        ("LobbyClosed", "**Mo** closed the lobby"),
        ("LobbyLost", "its channel was deleted"),
        ("LeftLobby", "Dee left the lobby"),
    ],
    405: [("RemovedFromLobby", "Ann removed Eve")],
    1001: [("Affected", "commended Bob")],
    1401: [
        ("NewThread", "the game goes on here"),
        ("RoundTimeUp", "round is out of time"),
        ("LeagueCancelled", "The league was cancelled"),
    ],
    1601: [
        ("OfficeGiven", "**Mo** is now the Minister"),
        ("OfficeVacant", "office is vacant"),
        ("Resigned", "Dee resigned"),
        ("SeatReturned", "Dee's seat is back in the game"),
        ("Verbatim", "Words from the first release."),
        ("OrdersCleared", "Standing orders were cleared"),
        ("Restored", "restored from a backup"),
        ("Abandoned", "with no result. Mo closed it"),
        ("StillChoosing", "<@1601>"),  # it has no words of its own
        ("Reopened", "Bob took back their last move"),
        ("WentAway", "Cat is away"),
        ("CameBack", "Cat is back"),
        ("OrderStopped", "another truck is parked at Earth II"),
        ("TimeIsShort", "The time limit is near"),
        ("VoteCarried", "carried by 2 of 2"),
        ("VoteDropped", "can no longer be done. That turn is over."),
    ],
    1602: [
        ("Hand", "<@1602>, it's your turn"),
        ("Reminder", "your turn is not finished"),
        ("Extended", "Time runs out"),
        ("Missed", "ran out in round 1"),
    ],
}


async def test_all_that_was_owed_is_delivered_once(bot):
    sent = {}
    for letter in bot.chat.letters:
        sent.setdefault(letter.user or letter.channel, []).append(words_of(letter.message.screen))
    # So the hand that was owed to 1604, who has no seat, is dropped.
    assert {to: len(said) for to, said in sent.items()} == {t: len(o) for t, o in LETTERS.items()}
    for to, owed in LETTERS.items():
        for (kind, phrase), said in zip(owed, sent[to], strict=True):
            assert phrase in said, kind
    assert 4 in bot.chat.retired, "the lobby's earlier post"
    assert not await bot.service.host.store.outbox("messages")


async def test_the_shift_goes_on_with_its_undo_deals_orders_and_decrees(bot):
    assert not suggested((await bot.command(101, "hand")).screen)
    assert "Taken back" in await bot.says(102, "undo")
    assert "300" in await bot.says(103, "orders")
    assert "traded" not in await bot.says(101, "log")

    await bot.command(102, "truck deal accept", offer="5")
    assert "22 credits" in await bot.says(101, "log")
    await bot.play(103, await bot.command(103, "hand"))
    assert "11 credits" in await bot.says(101, "log")

    asked = await bot.press(MO, "d4a6df918963..0:00:/form minister decree decree=decree 5 3 0 0", 1)
    answers = {"line": "So be it"}
    reply = await bot.service.submit(bot.caller(MO, 1), asked.address, asked.form.command, answers)
    assert "Your decree is out" in reply.screen.text
    log = repr((await bot.play_out(1, 101, 102, 103)).log)
    assert "By order" in log
    assert "So be it" in log


async def carry(bot, number):
    agree = f"dbfa9390bfcd..0:00:/agree {number}"
    assert "1 of the 2" in await bot.answer(202, agree)
    assert "Agreed, and done" in await bot.answer(203, agree)
    assert f"**Vote {number}** was carried" in bot.heard(2)


async def test_votes_on_a_ruling_and_on_a_turn_do_what_they_asked(bot):
    await carry(bot, 3)
    assert "granted Bob 70 credits" in bot.heard(2)
    assert bot.chat.retired.count(2) == 1, "its remembered ballot"
    await carry(bot, 4)
    assert "had the host play" in bot.heard(2)
    assert not suggested((await bot.command(202, "hand")).screen)
    await bot.play_out(2, 201, 202, 203)


async def test_a_vote_rewinds_to_the_turn_that_it_named(bot):
    await carry(bot, 5)
    assert "rewound the game to Ann's turn in round 1" in bot.heard(2)
    await bot.command(201, "minister resume")
    assert "<@201>, it's your turn. **Round 1 of 3**" in bot.heard(2)
    export = await bot.play_out(2, 201, 202, 203)
    rewinds = [entry.action.split()[1] for entry in export.log if entry.action.startswith("rewind")]
    assert rewinds == ["7", "15"]


async def test_a_vote_that_could_not_be_done_still_says_why(bot):
    kept = await bot.answer(201, "dbfa9390bfcd..0::/notices")
    assert "can no longer be done. That turn has been played." in kept


@pytest.mark.parametrize(
    ("user", "channel", "button", "others"),
    [
        (202, 2, "dbfa9390bfcd.1.9:00:accept", (201, 203)),
        (302, 3, "a738bfe08b6c.1.2:00:buy supplies 4", (301,)),
    ],
)
async def test_a_move_already_on_a_panel_works_once(bot, user, channel, button, others):
    assert "out of date" not in await bot.answer(user, button)
    assert "out of date" in await bot.answer(user, button)
    await bot.play_out(channel, user, *others)


async def test_the_secret_flight_waits_for_one_and_its_vote_carries(bot):
    assert not suggested((await bot.command(301, "hand")).screen)
    assert "Agreed, and done" in await bot.answer(302, "a738bfe08b6c..0:00:/agree 2")
    assert "commended Bob" in bot.heard(3)


async def test_the_invited_take_their_seats(bot):
    for user in (402, 403):
        await bot.press(user, "f8d7a714109f..0:00:/sit")
    assert sorted((await bot.play_out(4, 401, 402, 403)).players) == ["Ann", "Bob", "Cat"]


async def test_a_seat_is_taken_over_but_not_by_the_erased_player(bot):
    offer = {"at": 5, "player": "Ann", "person": person(503), "reason": "Back again"}
    assert "another seat" in await bot.says(MO, "minister seat replace", **offer)
    await bot.press(504, "952514886096..0:00:/seat yes")
    export = await bot.play_out(5, 501, 504)
    assert "Dee" in export.players
    assert "Cat" not in bot.heard(5) + await bot.says(501, "log", page=1) + repr(export.log)
    assert "Cat" not in export.players


@pytest.mark.parametrize(
    ("channel", "why", "button"),
    [
        (6, "Minister", "b9b40a7763eb..0:00:/power answer"),
        (7, "The Minister has paused it", "a3306673ba32..0::/power resume"),
        (8, "Send Messages", "d11b5cb06470..0:00:/retry"),
    ],
    ids=["dispute", "minister", "lost channel"],
)
async def test_a_pause_holds_until_it_is_lifted(bot, channel, why, button):
    ann, bob = channel * 100 + 1, channel * 100 + 2
    assert re.search(f"paused.*{why}", await bot.says(ann, "hand"))
    await bot.press(MO, button, channel)
    assert "paused.**" not in await bot.says(ann, "hand")
    await bot.play_out(channel, ann, bob)


async def test_absences_end(bot):
    assert "clocks are held" in await bot.says(902, "away")
    assert "autopilot plays" in await bot.says(903, "away")
    await bot.command(902, "away", until="back")
    await bot.wait(5 * 24 * HOUR)
    for user in (902, 903):
        assert "not away" in await bot.says(user, "away")
    await bot.play_out(9, 901, 902, 903)


async def test_a_ping_waits_for_the_end_of_quiet_hours(bot):
    assert "Asia/Tokyo" in await bot.says(1002, "prefs")
    await bot.wait(8 * HOUR)
    assert "<@1002>" not in bot.heard(10)
    await bot.wait(HOUR)
    assert re.search(r"<@1002>\n.*commended Bob", bot.heard(10))
    await bot.play_out(10, 1001, 1002)


async def test_a_verdict_changes_this_season_and_not_the_last(bot):
    first = await bot.says(1201, "stats", season=1)
    before = await bot.says(1101, "stats")
    assert "1138" in first.replace(",", ""), "Bob's rating"
    assert "Winter" in before
    assert "Done" in await bot.says(MO, "minister verdict", at=11, winner="Ann", reason="Foul")
    assert "By a verdict, **Ann** won Star Truck" in bot.heard(20)
    assert await bot.says(1101, "stats") != before
    assert await bot.says(1201, "stats", season=1) == first
    await bot.play_out(11, 1101)


async def test_the_server_keeps_its_settings_and_its_translated_pack(bot):
    shown = await bot.says(MO, "server show", at=1)
    assert all(setting in shown for setting in ("<@&91>", "<@&92>", "<#20>", "legs"))
    assert "`ours`" in await bot.says(MO, "server pack list", at=1)
    assert "Cheddar" in await bot.says(1301, "board")
    assert "Käsekern" in await bot.says(2201, "board", locale="de")
    assert "Käsekern" not in await bot.says(1301, "board", locale="de"), "an earlier upload"
    await bot.play_out(22, 2201, 2202)
    await bot.play_out(13, 1301, 1302)
    assert "Runde" in bot.heard(13)


async def test_the_guided_game_plays_to_its_end(bot):
    assert await bot.play(GUS, await bot.press(GUS, "c1a548c07175.0.3:00:draw", 19))
    export = await bot.press(GUS, "c1a548c07175..0::/export", 19)
    verify(export.screen.attachment.data, GAMES)


async def test_the_other_games_verify(bot):
    await bot.play_out(16, 1601, 1602, 1603)
    for channel, user in {12: 1201, 31: 1402, 32: 1401, 34: 1401, 35: 1701}.items():
        await bot.play_out(channel, user)


async def test_the_league_in_its_last_round_reaches_a_champion(bot):
    standings = await bot.answer(1402, "0..0:00:/league-standings 9cccd24561d8")
    assert "1 table is still playing" in standings
    assert re.search(r"Eve .*\(out\)", standings)
    await bot.play_out(33, 1402, 1404)
    await bot.wait(25 * HOUR)  # a tie waits a day for a verdict
    assert "Champion" in bot.heard(14)


async def test_the_league_that_takes_entries_reaches_a_champion(bot):
    notice = await bot.press(1502, "0..0:00:/league-join 813c2dfbcb45")
    (start,) = (each.command for each in controls(notice.screen) if each.label == "Start")
    await bot.press(MO, f"{notice.address}::{start}", 15)
    (thread,) = re.findall(r"<#(\d+)>", bot.heard(15))
    await bot.play_out(int(thread), 1501, 1502)
    await bot.wait(25 * HOUR)
    assert "Champion" in bot.heard(15)
