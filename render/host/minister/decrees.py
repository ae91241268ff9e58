"""What a Minister with no stake is told: each shift's briefing and decrees, and the last record."""

from collections.abc import Mapping, Sequence

from engine.notation import Action, write
from render.fitting import clip
from render.host import controls
from render.host.tables.result import Result, conduct, headline, remarks
from render.host.tables.scene import Scene
from render.language import Phrase, tr, trn
from render.screen import Note, Screen, button, button_rows, form, menu, option
from render.wording import lines, paragraphs, sentences, timestamp

DECREE = Phrase("Pick one of the decrees that have been dealt")
WHICH = Phrase("Which decree")
LINE = Phrase("A line of your own for the bulletin")
NONE_OPEN = Phrase("That decree is not on offer now. `/minister desk` shows any that are.")
HAS_STAKE = Phrase("You have a stake in this game, so the dice pick its decrees.")
HAS_A_VOTE = Phrase("You have a stake in this game, so the captains' votes pick its decrees.")
NO_BRIEFING = Phrase("Briefings are for a Minister with no stake, while there are decrees to give.")
ISSUED = Phrase("Your decree is out.")
NOTE_LENGTH = 3000
"""The desk needs the rest of a message's boxes."""


def offer(
    scene: Scene, decrees: Sequence[Action], petitions: Mapping[int, Action], who: str = ""
) -> Screen:
    presenter, entries, picks, with_a_line = scene.presenter, [], [], []
    for decree in decrees:
        label, effect = presenter.decree(scene.view, decree)
        seats = [seat for seat, wanted in sorted(petitions.items()) if wanted == decree]
        asked = trn(
            "**{players}** petitioned for it.",
            "**{players}** petitioned for it.",
            len(seats),
            players=scene.names.of(seats),
        )
        whom = presenter.whom(scene.view, decree, scene.names)
        entries.append(sentences(f"- {effect}", whom, asked if seats else ""))
        picks.append(controls.PickDecree(write(decree)).button(label))
        with_a_line.append(option(label, form(f"minister decree decree={write(decree)}")))
    call = (
        tr("📜 **Pick a decree**, or the petitions count as votes.")
        if presenter.decrees_voted(scene.pack)
        else tr("📜 **Pick a decree**, or the dice will.")
    )
    return Screen(
        who,
        [Note("", clip(lines(call, *entries), NOTE_LENGTH))],
        [*button_rows(picks), *menu(tr("Pick, and add a line…"), with_a_line)],
    )


def briefing(scene: Scene, decrees: Sequence[Action], petitions: Mapping[int, Action]) -> Screen:
    presenter = scene.presenter
    text = lines(
        tr("**Briefing:** {progress}", progress=presenter.progress(scene.view)),
        *presenter.briefing(scene.view, scene.names),
    )
    return offer(scene, decrees, petitions, text) if decrees else Screen(text)


def with_refresh(screen: Screen) -> Screen:
    """Petitions arrive after the briefing."""
    again = [[controls.Briefing().button(tr("Refresh"))]] if screen.rows else []
    return Screen(screen.text, screen.notes, [*screen.rows, *again])


def record(scene: Scene, result: Result, users: Sequence[int | None]) -> Screen:
    """`users` hold the seats, and None is a computer."""
    names, records = scene.names, conduct(scene)
    dealings = scene.presenter.dealings(scene.view, result.events, names)
    ranked = sorted(
        (n for n in range(len(users)) if n not in result.removed), key=lambda n: result.places[n]
    )
    entries = []
    for n in ranked:
        said = lines(records[n], dealings[n], remarks(*result.remarks[n]))
        entry = lines(f"**{names[n]}**", said or tr("Nothing on record."))
        entries.append(clip(entry, NOTE_LENGTH // len(ranked) - 2))
    call, verdicts = "", []
    if len(result.winners) > 1 and result.verdict_until:
        until = timestamp(result.verdict_until)
        call = tr("You may break the tie. It is final {when}.", when=until)
        verdicts = [
            button(
                tr("{player} wins", player=names.raw[n]),
                form(f"minister verdict winner={users[n] or names.raw[n]}"),
            )
            for n in result.winners
        ]
    return Screen(
        lines(headline(names, result.winners, result.by_verdict), call),
        [Note(tr("The record of conduct"), paragraphs(*entries))],
        button_rows(verdicts),
    )
