"""A server with no Discord behind it, in which people come and go and messages can bounce."""

from itertools import count

from bot.host.messages import Bounce, Bounced, Letter, Moderators, Posted, Trouble
from bot.host.people.person import Caller, Person

GUILD = 10**17
CHANNELS = (GUILD + 1, GUILD + 2)
ROLE = GUILD + 3
JUDGE = Person(GUILD + 99, "Judge", manages=True)
"""A moderator who does nothing until the end, and so has no stake."""


class Server:
    def __init__(self):
        people = [
            Person(GUILD + 11, "Ann"),
            Person(GUILD + 12, "Bob", roles=(ROLE,)),
            Person(GUILD + 13, "Cat", manages=True),
            Person(GUILD + 14, "Dee"),
            Person(GUILD + 15, "Mo", manages=True),
        ]
        self.people = {person.user: person for person in people}
        self.left = set()
        self.shut = set()
        """The channels, and the people, that no message reaches."""
        self.letters, self.thread_members, self.archived = [], {}, []
        self._ids, self._posts, self._threads = (count(n * GUILD) for n in (2, 7, 8))

    def caller(self, person, channel):
        """With no channel, it comes by DM."""
        if channel is None or person.user in self.left:
            return Caller(Person(person.user, person.name), next(self._ids), None, person.user + 50)
        thread = channel not in CHANNELS
        return Caller(person, next(self._ids), GUILD, channel, CHANNELS[0] if thread else None)

    def renumber(self, era=0):
        """Go on from the same interaction id, however many have been used."""
        self._ids = count((3 + era) * GUILD)

    def new_id(self):
        return next(self._ids)

    def post(self, channel):
        return Posted(channel, next(self._posts))

    async def send(self, letter):
        if (letter.user or letter.channel) in self.shut:
            raise Bounced(Bounce(Trouble.LOCKED))
        self.letters.append(letter)
        return self.post(letter.channel or letter.user + 50)

    async def retire(self, posted):
        pass

    async def redraw(self, posted, message):
        self.letters.append(Letter("", message.address.table, message, posted.channel))
        return True

    async def rename_thread(self, thread, name):
        pass

    async def member(self, guild, user):
        return None if user in self.left else self.people.get(user, JUDGE)

    def moderators(self, guild, role):
        return Moderators(role, GUILD + 15)

    def server_name(self, guild):
        return "Friends"

    def invite_link(self):
        return "https://discord.com/oauth2/authorize"

    def is_forum(self, channel):
        return False

    def thread_trouble(self, channel):
        return ""

    async def add_to_thread(self, thread, user):
        self.thread_members.setdefault(thread, []).append(user)

    async def archive_thread(self, thread):
        self.archived.append(thread)

    async def open_thread(self, channel, name, subject):
        return next(self._threads)

    def threads_named(self, channel, name):
        return []

    def hides_nothing(self, guild, channel, audience):
        return True

    def can_see(self, guild, channel, person):
        return True

    def missing_permissions(self, guild, channel):
        return []
