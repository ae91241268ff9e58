"""Every sentence of a recap or a post agrees with the game, over many simulated games."""

import re
from itertools import product

import pytest

from engine.orion_trail import events as e
from engine.orion_trail.state import Options, Step
from engine.orion_trail.stock import STARTING_STOCK, Resource
from render.wording import ordinal
from tests.render.orion_trail.games import CLASSIC, GAME, NAMES, PACK, SHOW, Ears, Played

GOODS = {"settler": "settlers", "supply": "supplies"} | {each: each for each in Resource}
AMOUNT = r"(\d+) (settlers?|fuel|supply|supplies|money)"
GAMES = list(product(range(8), [PACK, CLASSIC]))


def games(overlap):
    for seed, pack in GAMES:
        difficulty = "hard" if seed % 2 else None
        yield Played(seed, Options(overlap=overlap, difficulty=difficulty, harsh=seed > 3), pack)


class Reader:
    """Keeps a ship's books from nothing but its recaps."""

    def __init__(self, ship):
        self.start = {each: STARTING_STOCK[ship.difficulty][each] for each in Resource}
        self.stock = {each: ship.stock[each] for each in Resource}
        self.position = self.arrival = self.hires = 0

    def _add(self, sign, text):
        for n, good in re.findall(AMOUNT, text):
            self.stock[GOODS[good]] += sign * int(n)

    def read(self, lines):
        for said in re.split(r"(?<=[.!]) ", " ".join(lines).replace("*", "")):
            if step := re.match(r"Step (\d+),", said):
                self.position = int(step[1])
            self._add(-1, " ".join(re.findall(r"(?:boosted|rerolled) for (\d+ fuel)", said)))
            if found := re.fullmatch(r"You bought (.+) for (\d+)\.", said):
                self._add(1, found[1])
                self.stock["money"] -= int(found[2])
            elif found := re.fullmatch(r"You traded (.+) for (.+)\.", said):
                self._add(-1, found[1])
                self._add(1, found[2])
            elif said.startswith("Your last settler is gone"):
                assert self.stock["settlers"] == 0
                self.stock, self.position = dict(self.start), 0
            elif found := re.match(r"You reached Orion (\d)", said):
                self.arrival = int(found[1])
            elif said.endswith("joined your crew."):
                self.hires += 1
            else:
                self._add(1, " ".join(re.findall(r"\+(\d+ \w+)", said)))
                self._add(-1, " ".join(re.findall(r"−(\d+ \w+)", said)))


@pytest.mark.parametrize("overlap", [False, True])
def test_a_ship_can_be_rebuilt_from_its_recaps_however_seldom_they_are_read(overlap):
    restarts = 0
    for game in games(overlap):
        ears, unread, hires = [Ears(seat) for seat in range(3)], [[], [], []], [0, 0, 0]
        readers = [Reader(ship) for ship in game.state.ships]
        for _, events in game.moves():
            for seat, often in enumerate((1, 0.03, 0.2)):
                unread[seat] += ears[seat].hear(events)
                hires[seat] += sum(isinstance(ev, e.Hired) and ev.seat == seat for ev in events)
                if game.whim.random() >= often and GAME.due(game.state):
                    continue
                reader, ship = readers[seat], game.view(seat).me
                if any(isinstance(ev, e.Fitted) and ev.seat == seat for ev in unread[seat]):
                    reader = readers[seat] = Reader(ship)  # seat 0, which reads after every move
                reader.read(SHOW.recap(game.pack, unread[seat], NAMES, seat))
                unread[seat] = []
                assert reader.stock == {each: ship.stock[each] for each in Resource}
                assert (reader.arrival, reader.hires) == (ship.arrival, hires[seat])
                if game.view(seat).moving and game.view(seat).step is Step.ROLLED:
                    reader.position = ship.position  # the panel's question names it
                assert ship.arrival or reader.position == ship.position
        restarts += sum(ship.restarts for ship in game.state.ships)
    assert restarts


@pytest.mark.parametrize("overlap", [False, True])
def test_one_press_gives_one_line_about_the_seat_itself_unless_it_restarts(overlap):
    for game in games(overlap):
        ears, rivals = Ears(0), re.compile(r"\**(Bo|Cy|\d rounds?) ")
        for seat, events in game.moves():
            said = SHOW.recap(game.pack, ears.hear(events), NAMES, 0)
            own = [line for line in said if not rivals.match(line)]
            beaten = any(re.search("You reached Orion [23]", line) for line in own)
            restarts = any("you start again" in line for line in own)
            assert seat != 0 or restarts or len(own) <= 1 + beaten, said


def test_an_offer_and_what_came_of_it_share_a_line():
    outcome, told = r"You (traded|declined)|No harm done", 0
    for game in games(overlap=False):
        ears = Ears(0)
        heard = [event for _, events in game.moves() for event in ears.hear(events)]
        for line in SHOW.recap(game.pack, heard, NAMES, 0):
            assert not re.match(outcome, line), line
            told += bool(re.search(outcome, line))
    assert told


def check_post(game, said, before, events):
    ships, crew = game.state.ships, game.pack.crew_card
    seats = {NAMES[seat]: seat for seat in range(3)}
    played, shown = {}, {}
    for event in events:
        if isinstance(event, e.Flew):
            shown = {event.seat: event.card}
        elif isinstance(event, e.Revealed):
            shown = dict(zip(event.seats, event.cards, strict=True))
        elif isinstance(event, e.Rolled | e.Entered):
            played[event.seat] = shown.get(event.seat)
    placed = set()
    for line in said:
        if found := re.match(r"\*\*(\d) rounds? (is|are) left", line):
            assert GAME.due(game.state)
            assert int(found[1]) == game.state.last_round - game.state.round + 1
            continue
        name, rest = re.fullmatch(r"\**(Ann|Bo|Cy)(.*)", line).groups()
        seat = seats[name]
        ship, was = ships[seat], before[seat]
        if found := re.fullmatch(r": (\d+) steps? with ([^,]+)(?:, past (.+))?", rest):
            passed = [
                name
                for name, rival in seats.items()
                if was.position < before[rival].position
                and ship.position > ships[rival].position
                and ships[rival].restarts == before[rival].restarts
                and not ships[rival].removed
            ]
            assert sorted(re.findall("Ann|Bo|Cy", found[3] or "")) == passed
            assert ship.position - was.position == int(found[1])
            assert crew[played[seat]].name == found[2]
        elif found := re.fullmatch(r" flew to step (\d+)(?: with (.+))?\.", rest):
            assert ship.position == int(found[1])
            assert found[2] is None or crew[played[seat]].name == found[2]
        elif rest.startswith(" reached"):
            assert (was.arrival, rest) == (0, f" reached Orion {ordinal(ship.arrival)}!**")
        elif rest.startswith(" lost the last settler"):
            assert ship.restarts > was.restarts
        else:
            befallen = (ev for ev in events if isinstance(ev, e.Befell) and ev.seat == seat)
            assert line in [SHOW.narrate(game.pack, event, NAMES) for event in befallen]
            continue
        placed.add(seat)
    moved = {seat for seat in range(3) if ships[seat].position != before[seat].position}
    assert moved <= placed
    assert sum("last settler**" in line for line in said) == sum(
        ship.restarts > was.restarts for ship, was in zip(ships, before, strict=True)
    )


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("often", [1, 0.3])
def test_every_sentence_of_a_post_agrees_with_the_board_under_it(overlap, often):
    for game in games(overlap):
        turn, before, untold = game.state.turn, list(game.state.ships), []
        for _, events in game.moves():
            untold += (event for event in events if event.audience is None)
            opens, turn = game.state.turn != turn, game.state.turn
            if not GAME.due(game.state) or (opens and game.whim.random() < often):
                check_post(game, SHOW.digest(game.pack, untold, NAMES, None), before, untold)
                before, untold = list(game.state.ships), []
