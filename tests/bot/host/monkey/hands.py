"""Who may know which card, worked out from where the cards have been, and never from an event."""

from collections import defaultdict

from engine.match import Match, encode, read_action, ways_back
from render.wording import listed


def _truck_cards(pack, state):
    """Return the cards that each seat can see, those in a hand, and those lying face up."""
    seen = [set(captain.cargo) for captain in state.captains]
    held = set().union(*seen)
    for seat, turn in state.turns.items():
        seen[seat] |= {turn.offer} - {None}
    for offer in state.extras.offers if state.extras else ():
        for seat in (offer.maker, offer.to):
            seen[seat] |= {*offer.gives.cargo, *offer.asks.cargo}
    return seen, held, set()


def _trail_cards(pack, state):
    seen = [set(hand) for hand in state.hands]
    return seen, set().union(*seen), {*state.line, *(ship.played for ship in state.ships)}


def _truck_names(pack):
    return {n: job.cargo for n, job in enumerate(pack.work_orders)}


def _trail_names(pack):
    return {number: card.name for number, card in pack.crew_card.items()}


GAMES = {"star-truck": (_truck_cards, _truck_names), "orion-trail": (_trail_cards, _trail_names)}


class Hands:
    """Follows one game, entry by entry. A card that has left every hand may have been shown."""

    def __init__(self, t):
        self._cards, names = GAMES[t.game.name]
        self._names = names(t.pack)
        whole_pack = encode(t.pack).decode().lower()
        self._telling = {n for n in self._names.values() if whole_pack.count(n.lower()) == 1}
        """Names that nothing else in the pack shares."""
        self._by_seat = defaultdict(set)
        self._by_user = defaultdict(set)
        self._public = set()
        self._holders = {}
        self.former_holders = set()
        self.start_again(t)

    def start_again(self, t):
        self._held, self._saves, self.length = set(), [], 0
        self._discards = ()
        self._match, self._first = Match.begin(t.game, t.pack, t.table.setup)

    def follow(self, t, entries):
        for entry in entries:
            match, replayed = self._match, self._first
            for to in ways_back([entry]).values():
                match.recall(to, self._saves[to])
            if entry.n:
                action = read_action(t.game, entry)
                replayed = match.play(entry.seat, action, entry.via, entry.reason)
            self._saves.append(match.save())
            assert replayed.hash == entry.hash
            seen, held, face_up = self._cards(t.pack, match.state)
            # A job that its drawer cannot take is seen and discarded in the one move.
            discards, self._discards = self._discards, tuple(match.state.discards)
            if entry.action == "draw" and discards != self._discards:
                seen[entry.seat] |= set(self._discards[-1:])
            taken_back = entry.action.startswith(("undo ", "rewind "))
            self._public |= face_up | (set() if taken_back else self._held - held)
            self._held, self.length = held, match.length
            for seat, cards in enumerate(seen):
                self._by_seat[seat] |= cards
        holders = {s.user: n for n, s in enumerate(t.table.seats) if s.user is not None}
        for user, seat in (*self._holders.items(), *holders.items()):
            self._by_user[user] |= self._by_seat[seat]
        self._holders = holders
        self.former_holders |= set(holders)
        if not t.match.due:
            self._public |= set(self._names)

    def _named(self, cards):
        return {self._names[card] for card in cards if card in self._names}

    def without_the_index(self, said):
        """A mistyped name is answered with the pack's first cards, wherever those are."""
        return said.replace(listed(list(self._names.values())[:8], "or"), "")

    def known_to(self, user):
        """With None, to the channel."""
        return self._named(self._public | self._by_user[user])

    def hidden_from(self, user):
        drawn = set().union(*self._by_seat.values())
        return (self._named(drawn) - self.known_to(user)) & self._telling
