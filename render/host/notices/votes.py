"""Notices about votes."""

from render.escaping import plain
from render.host import buttons
from render.host.layout import small
from render.host.notices.telling import Said, Telling
from render.language import Phrase, tr, trn
from render.wording import lines, timestamp

_FATES = {
    "withdrawn": Phrase("**Vote {number}** was withdrawn."),
    "refused": Phrase("**Vote {number}** was refused by the players."),
    "vetoed": Phrase("**Vote {number}** was refused by {who}."),
    "lapsed": Phrase("Too few players agreed in time, so **vote {number}** was dropped."),
    "impossible": Phrase("**Vote {number}** was carried, but it can no longer be done. {why}"),
    "seat_changed": Phrase("A seat has changed hands, so vote {number} is dropped."),
    "lobby_changed": Phrase("Somebody has left the lobby, so vote {number} is dropped."),
    "data_erased": Phrase("Somebody has erased their data, so vote {number} is dropped."),
    "rewound": Phrase("The game is being rewound, so vote {number} is dropped."),
    "restored": Phrase("Vote {number} was open in the backup, and is dropped."),
    "pause_over": Phrase("The pause is over, so vote {number} is dropped."),
    "dispute_over": Phrase("The dispute is over, so vote {number} is dropped."),
}


def vote_line(number: int, request: str) -> str:
    return tr("**Vote {number}:** {request}", number=number, request=request)


def vote_opened(
    to: Telling, number: int, era: int, _: object, needed: int, expires: float, on_silence: bool
) -> Said:
    needs = trn(
        "It needs {n} other player to agree, or a moderator who is not playing. "
        "Voting ends {when}.",
        "It needs {n} other players to agree, or a moderator who is not playing. "
        "Voting ends {when}.",
        needed,
        when=timestamp(expires),
    )
    silence = tr("Anyone who has long been absent, and says nothing by then, has agreed.")
    words = vote_line(number, to.quoted)
    call = lines(to.who, words, small(needs), small(silence) * on_silence)
    return Said(words, buttons.ballot(number, era), call)


def vote_carried(to: Telling, number: int, ayes: int, voters: int, by: str, silent: int) -> Said:
    if by:
        return Said(tr("**Vote {number}** was carried by {who}.", number=number, who=plain(by)))
    if silent:
        return Said(tr("**Vote {number}** was carried: no absent player objected.", number=number))
    carried = trn(
        "**Vote {number}** was carried by {ayes} of {n} other player.",
        "**Vote {number}** was carried by {ayes} of {n} other players.",
        voters,
        number=number,
        ayes=ayes,
    )
    return Said(carried)


def vote_dropped(to: Telling, number: int, fate: str, _: object, by: str, values: object) -> Said:
    dropped = _FATES[fate](number=number, who=plain(by), why=to.obstacle)
    return Said(lines(dropped.rstrip(), small(to.quoted)))
