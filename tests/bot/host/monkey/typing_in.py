"""What somebody might give for an option, from its description alone."""

from bot.host.commands.base import Channel, Upload
from render.verbs import Kind
from tests.bot.host.monkey.server import CHANNELS, ROLE

JUNK = ("0", "7", "-1", "B2", "csv", "@everyone <@1>", "`**_|", "ㅤ", "שלום", "x" * 201, "9" * 30)
SPANS = ("1m", "30m", "2h", "12h", "1d", "3d", "off")
PLAUSIBLE = {
    "reason": ("Fair play",),
    "until": ("2d", "5h", "10d", "back"),
    "quiet_hours": ("22-8", "0-12", "9-23", "off"),
}


async def _not_a_pack():
    return b"name = 3"


async def value_for(monkey, caller, command, param):
    chance = monkey.chance
    if param.name in command.suggesters:
        offered = await monkey.suggest(caller, command.name, param.name)
        if offered and chance.random() < 0.9:
            choice = chance.choice(offered)
            return choice.value if chance.random() < 0.8 else choice.label
    if param.choices:
        return chance.choice(param.choices)
    match param.kind:
        case Kind.NUMBER:
            return min(param.most, param.least + chance.choice((0, 1, 1, 2, 3, 4, 300)))
        case Kind.FLAG:
            return chance.random() < 0.6
        case Kind.PERSON:
            return chance.choice(monkey.members())
        case Kind.ROLE:
            return ROLE
        case Kind.CHANNEL:
            return Channel(chance.choice(CHANNELS))
        case Kind.FILE:
            return Upload("pack.toml", 8, _not_a_pack)
    plausible = SPANS if param.kind is Kind.DURATION else PLAUSIBLE.get(param.name, JUNK)
    return chance.choice(plausible if chance.random() < 0.93 else JUNK)


async def answers_for(monkey, caller, command, form):
    """A form gives back text, but for people and channels."""
    params, answers = {param.name: param for param in command.params}, {}
    for field in (f for f in form.fields if f.required or monkey.chance.random() < 0.5):
        if field.choices:
            answers[field.name] = monkey.chance.choice(field.choices).value
        else:
            value = await value_for(monkey, caller, command, params[field.name])
            answers[field.name] = str(value) if isinstance(value, int) else value
    return answers
