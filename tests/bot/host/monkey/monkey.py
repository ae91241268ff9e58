"""Anybody uses any command, or any control that was ever shown, while time jumps and people leave.

Commands come from the service and controls from the screens, so a new one needs no line here.
"""

import logging
import pickle
from contextlib import ExitStack, suppress
from unittest import mock

from msgspec.structs import replace

from bot.games import TITLES
from bot.host.clocks import sleeper
from bot.host.clocks.clock import DAY, HOUR
from bot.host.people import floods
from bot.host.reviews import reviews
from bot.host.tables import outages
from bot.host.tables.table import Status
from bot.host.tables.transaction import read_table
from bot.store import backups
from bot.store.restoring import restore
from engine.export import verify
from engine.match import encode, entry_decoder
from engine.review import review
from render.host import controls
from render.verbs import Refused
from tests.bot.host.monkey.server import CHANNELS, GUILD, JUDGE
from tests.bot.host.monkey.standstill import check_standstill
from tests.bot.host.monkey.typing_in import value_for
from tests.bot.host.monkey.watcher import Watcher, kind_of
from tests.support import limits
from tests.support.world import seeded_secrets

JUMPS = (60, 700, 3 * HOUR, 13 * HOUR, DAY + 60, DAY + 60, 3 * DAY, 8 * DAY)
LENGTHS = {"star-truck": {"rounds": 9, "shift": 3}, "orion-trail": {"legs": 2}}
EXPANSIONS = ("deals", "upgrades", "pirates", "investments", "contracts")
BETWEEN_STANDSTILLS = 40
PRESSES_TO_FINISH = 25
"""At the end, people play this much, and computers the rest."""


class Monkey(Watcher):
    async def _open_table(self):
        chance, members = self.chance, self.members()
        players = chance.sample(members, min(len(members), chance.randint(2, 4)))
        options = LENGTHS[self.game] | {"overlap": self.overlap}
        options |= {"turn_time": chance.choice(("1d", "1d", "2h", "off"))}
        options |= {"computers": int(len(players) < 4 and chance.random() < 0.4)}
        if self.game == "star-truck":
            options |= {name: True for name in EXPANSIONS if chance.random() < 0.5}
        callers = (self.server.caller(person, CHANNELS[0]) for person in (*players, players[0]))
        lobby = await self.command(next(callers), f"new {self.game}", options)
        for control in [controls.Join()] * (len(players) - 1) + [controls.Start()]:
            if lobby.address.table:
                await self.press(next(callers), lobby.address, str(control))

    async def _play(self, t, presses):
        """Somebody who is due presses primary buttons."""
        user = t.table.seats[self.chance.choice(t.match.due)].user
        if user is None:
            return
        person, channel = self.server.people[user], t.table.channel
        panel = await self.press(self.server.caller(person, channel), t.address, "/hand")
        for _ in range(presses):
            if not (suggested := limits.suggested(panel.screen)):
                break
            caller = self.server.caller(person, channel)
            panel = await self.press(caller, panel.address, self.chance.choice(suggested).command)

    async def play_a_little(self):
        if not (playing := [t for t in self._playing() if t.table.channel]):
            await self._open_table()
        elif (t := self.chance.choice(playing)).table.pauses and self.chance.random() < 0.5:
            await self.command(
                self.server.caller(self.chance.choice(self.members()), t.table.channel),
                "minister resume",
                {},
            )
        else:
            await self._play(t, self.chance.choice((1, 2, 4, 12)))

    def _weight(self, command):
        """Favour what can be done at this table, and let most games last a while."""
        group = command.split()[0]
        verbs = {title.presenter.command: name for name, title in TITLES.items()}
        if group in verbs:
            return 1 if verbs[group] == self.game else 0.1
        return 0.5 if group == "server" or command.split()[-1] in ("end", "remove") else 2

    async def use_a_command(self):
        chance, person = self.chance, self._anyone()
        commands = [command for _, command in sorted(self.service.commands.items())]
        (command,) = chance.choices(commands, [self._weight(c.name) for c in commands])
        channels = [t.table.channel for t in self._playing()] * 8 + [*CHANNELS, None]
        channel = chance.choice(channels)
        if command.name.startswith("minister") and chance.random() < 0.7:
            ministers = [t.table.minister.user for t in self._playing() if t.table.minister]
            officials = [p for p in self.members() if p.manages or p.user in ministers]
            person = chance.choice(officials or [person])
        caller = self.server.caller(person, channel)
        given = {
            param.name: await value_for(self, caller, command, param)
            for param in command.params
            if param.required or chance.random() < min(0.5, 2 / len(command.params))
        }
        await self.command(caller, command.name, given)

    async def press_a_control(self):
        chance = self.chance
        if not self.shown:
            return
        screens = self.shown[-chance.choice((1, 1, 2, 5, 20, len(self.shown))) :]
        # Of a few controls, the kind least pressed so far, or rare ones would be left untried.
        some = [chance.choice(chance.choice(screens)) for _ in range(3)]
        shown = min(some, key=lambda control: self.tally[kind_of(control.command)])
        own = shown.reader in self.server.people and chance.random() < 0.9
        person = self.server.people[shown.reader] if own else self._anyone()
        await self.press(self.server.caller(person, shown.channel), shown.address, shown.command)

    async def let_time_pass(self):
        seconds = self.chance.choice(JUMPS)
        self.diary.append(f"{seconds} s pass")
        await self.clock.run(seconds, self.host.tasks)

    async def restart(self):
        await self.service.stop()
        self.clock.time += self.chance.choice(JUMPS)
        restoring = self.backup.exists() and self.chance.random() < 0.3
        self.diary.append("restore" if restoring else "restart")
        if restoring:
            restore(self.backup, self.database)
        elif self.tables:  # an empty backup would be refused
            backups.back_up(self.database, self.backup)
        await self.start()
        if restoring:
            self.tables.clear()
            for table_id, hands in list(self.hands.items()):
                self.hands.pop(table_id)
                with suppress(Refused):  # it is newer than the backup
                    if (t := await read_table(self.host, table_id)).started:
                        hands.start_again(t)
                        self.hands[table_id] = hands

    async def change_the_server(self):
        chance, server, person = self.chance, self.server, self._anyone()
        what = chance.choice(("leave", "leave", "rename", "dms", "channel", "outage", "mend"))
        self.diary.append(f"{what}: {person.name}")
        if what == "leave" and len(server.left) < 2:
            server.left ^= {person.user}
        elif what == "rename":
            name = chance.choice(("Ann", "Zed", "**_Bob_", "W" * 32, "דנה"))
            server.people[person.user] = replace(person, name=name)
        elif what in ("dms", "channel"):
            server.shut ^= {person.user if what == "dms" else chance.choice(CHANNELS)}
        elif what == "outage":
            await outages.server_lost(self.host, GUILD, removed=False)
            await self.settle()
            await chance.choice((self.use_a_command, self.press_a_control, self.let_time_pass))()
            await outages.server_found(self.host, GUILD)
        else:
            server.left, server.shut = set(), set()

    async def step(self):
        weights = {
            self.play_a_little: 14,
            self.use_a_command: 40,
            self.press_a_control: 36,
            self.let_time_pass: 4,
            self.change_the_server: 3,
            self.restart: 1,
        }
        await self.chance.choices(list(weights), list(weights.values()))[0]()
        await self.settle()

    async def _rule(self, t, power, **given):
        caller = self.server.caller(JUDGE, t.table.channel)
        await self.command(caller, f"minister {power}", {"reason": "Time to finish"} | given)

    async def finish_and_verify(self):
        self.server.left, self.server.shut = set(), set()
        for table_id in [t.table.id for t in self._playing()]:
            if (t := self.tables[table_id]).table.channel is None:
                while (t := self.tables[table_id]).match.due and not t.table.pauses:
                    await self._play(t, 100)
                continue
            await self._rule(t, "resume")
            if (t := self.tables[table_id]).match.due:
                await self._play(t, PRESSES_TO_FINISH)
            for user in t.table.people:
                await self._rule(t, "seat replace", player=str(user))
            assert self.tables[table_id].table.status is Status.OVER, "it cannot be finished"
        games = {name: title.game for name, title in TITLES.items()}
        for t in list(self.tables.values()):
            if t.table.status is Status.OVER:
                caller = self.server.caller(JUDGE, CHANNELS[0])
                reply = await self.press(caller, t.address, str(controls.Export()))
                verify(reply.screen.attachment.data, games)
                self.tally["games verified"] += 1


async def review_the_scores(job, request):
    """In place of the worker. Luck and choices, which are slow to weigh, are left out."""
    game, pack, setup, stored = pickle.loads(request)
    return encode(review(game, pack, setup, [*map(entry_decoder(game).decode, stored)], only=-1))


async def run(folder, seed, steps):
    """The seed also picks the game, and whether it is played with overlap. Returns a tally."""
    games = list(TITLES)
    monkey = Monkey(folder, seed, games[seed % len(games)], bool(seed // len(games) % 2))
    with ExitStack() as stack:
        for module, name, value in (
            (floods, "PER_SECOND", 10**6),
            (reviews, "_work", review_the_scores),
            (sleeper, "SLOWEST_BEAT", DAY),
            (sleeper, "FASTEST_BEAT", DAY),
        ):
            stack.enter_context(mock.patch.object(module, name, value))
        stack.enter_context(seeded_secrets(seed))
        logging.getLogger().addHandler(monkey.errors)
        stack.callback(logging.getLogger().removeHandler, monkey.errors)
        await monkey.start()
        try:
            for step in range(1, steps + 1):
                await monkey.step()
                if step % BETWEEN_STANDSTILLS == 0 and monkey.tables:
                    monkey.tally["standstills"] += await check_standstill(monkey)
            await monkey.finish_and_verify()
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed}. The last steps:", *monkey.diary]))
            raise
        finally:
            await monkey.service.stop()
    return monkey.tally
