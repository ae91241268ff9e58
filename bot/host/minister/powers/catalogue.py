"""Every power of the Minister: those declared beside this, and each game's own rulings."""

from collections.abc import Iterable

from bot.host.minister.powers import rulings, seats, tempo
from bot.host.minister.powers.power import Power
from bot.host.title import Title

HOST_POWERS = [
    each
    for module in (tempo, seats, rulings)
    for each in vars(module).values()
    if isinstance(each, Power)
]
DEEDS = {power.note: power.words.did for power in HOST_POWERS if power.words.did}


def powers_of(titles: Iterable[Title]) -> dict[str, Power]:
    own = (rulings.power_for(verb) for title in titles for verb in title.presenter.rulings)
    return {power.name: power for power in (*HOST_POWERS, *own)}
