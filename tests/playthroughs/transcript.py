"""Writing down all that the host shows, with who saw it and what each control does."""

from pathlib import Path
from tempfile import TemporaryDirectory

from render.screen import Menu
from tests.support.bare_host import bare_host

FOLDER = Path(__file__).parent


def _controls(row):
    if isinstance(row, Menu):
        options = (f"    {o.label} | {o.detail} -> {o.command}" for o in row.options)
        return [f"  ({row.prompt}) {row.picker.command if row.picker else ''}", *options]
    return [f"  [{b.emoji or ''}{b.label}] {b.look} -> {b.command}" for b in row]


def shown(heading, screen):
    lines = [f"--- {heading}", screen.text]
    for note in screen.notes:
        lines += [f"<{note.title}>", note.text]
    lines += [line for row in screen.rows for line in _controls(row)]
    if screen.attachment:
        lines.append(f"  file {screen.attachment.name}")
    return "\n".join(line.rstrip() for line in lines if line)


def listen(service, server):
    """Return a list that grows with every reply, form, suggestion and message."""
    told = []

    def name(user):
        return server.people[user].name if user in server.people else str(user)

    def tap(method):
        answer = getattr(service, method)

        async def tapped(caller, *asked):
            place = len(told)  # or it would race the messages that it sets off
            reply = await answer(caller, *asked)
            heading = " ".join([caller.person.name, method, *map(str, asked)])
            if method == "suggest":
                said = "\n  ".join([f"--- {heading}", *map(" -> ".join, reply)])
            elif reply.form:
                fields = (f"{f.title}: {f.description} {f.choices}" for f in reply.form.fields)
                said = "\n  ".join([f"--- {heading}", reply.form.title, *fields])
            else:
                said = shown(f"{heading}: {reply.placing.name.lower()}", reply.screen)
            told.insert(place, said)
            return reply

        setattr(service, method, tapped)

    class Letters(list):
        def append(self, letter):
            message, pings = letter.message, ", ".join(map(name, letter.message.pings))
            where = f"DM to {name(letter.user)}" if letter.user else f"in {letter.channel}"
            how = "silently" if message.silent else f"pinging {pings or 'nobody'}"
            told.append(shown(f"{where}, {how}", message.screen))
            super().append(letter)

    for method in ("command", "press", "submit", "suggest"):
        tap(method)
    server.letters = Letters(server.letters)
    return told


def in_order(told):
    """Messages to different places leave in any order, so each burst is sorted by its place."""
    ordered, burst = [], []
    for each in [*told, "--- the end"]:
        if each.startswith(("--- DM to ", "--- in ")):
            burst.append(each)
        else:
            ordered += [*sorted(burst, key=lambda letter: letter.split(",")[0]), each]
            burst = []
    return "\n\n".join(ordered) + "\n"


async def transcript(script):
    with TemporaryDirectory() as folder:
        async with bare_host(Path(folder) / "starhost.db") as bare:
            told = listen(bare.service, bare.server)
            await script(bare)
    return in_order(told)


def stored(script):
    return FOLDER / f"{script.__name__.replace('_', '-')}.txt"
