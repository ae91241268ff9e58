"""The pages behind a lobby's Settings button, which only its opener and moderators see."""

from collections.abc import Mapping

from engine.game import LEVELS
from render.escaping import isolated
from render.host.languages import language_menu
from render.host.layout import small
from render.host.lobbies import lobby as lobby_words
from render.host.lobbies import lobby_controls as controls
from render.host.lobbies.lobby import Lobby
from render.host.lobbies.lobby_controls import LobbySettings, Page
from render.host.tables.scene import Scene
from render.language import Phrase, choice, own_name, retold, tr, trn
from render.presenter import AnyPresenter
from render.screen import (
    Button,
    Look,
    Menu,
    Picker,
    Picks,
    Row,
    Screen,
    button,
    button_rows,
    form,
    menu,
)
from render.verbs import Kind, Param
from render.wording import lines, paragraphs

SUGGESTIONS = "suggestions"

NAME_COMMAND = Phrase("Name the table, and its thread")
NAME = Phrase("The table's name")

NAMED = Phrase("The table is now called **{name}**.")
BAD_NAME = Phrase("A table's name needs from 1 to {most} characters, not counting emoji.")
TOO_FEW_SEATS = Phrase("More seats than that are taken or held. Remove somebody first.")
PICK_PEOPLE = Phrase("Pick people who are in this server. Bots cannot play.")
CANNOT_SEE = Phrase("{name} cannot see this channel, so nobody was invited.")
TRY_AGAIN = Phrase("I could not look them up just now. Try again.")
ONLY_A_MODERATOR_REMOVES = Phrase("Only a moderator can remove the opener or the Minister.")
NO_ROLE = Phrase("This server has no role that I can ping. A moderator can use `/server ping`.")
CALLED_ALREADY = Phrase("Players have been called to this lobby once already.")
CALLED_LATELY = Phrase("That role was pinged not long ago. You can try again {when}.")

_LEVELS = {
    "random": Phrase("Anything legal"),
    "steady": Phrase("Sound habits, no long plans"),
    "expert": Phrase("Counts the odds"),
}
_PACES = {
    "live": (Phrase("Live"), Phrase("2 minutes a turn, for one sitting")),
    "week": (Phrase("About a week"), Phrase("The turn time is fitted to the players")),
    "long": (Phrase("Long"), Phrase("3 days a turn")),
}


def flags_of(presenter: AnyPresenter) -> list[Param]:
    return [param for param in presenter.options if param.kind is Kind.FLAG]


def _back() -> Button:
    return LobbySettings().button(tr("Back"))


def main_page(scene: Scene, lobby: Lobby, language: str) -> Screen:
    presets = (
        controls.LobbyPreset(preset.name).option(preset.label(), preset.detail())
        for preset in scene.presenter.presets
    )
    paces = (
        controls.LobbyPace(pace).option(label(), detail())
        for pace, (label, detail) in _PACES.items()
    )
    pages = [
        LobbySettings(Page.OPTIONS).button(tr("Options")),
        LobbySettings(Page.PLAYERS).button(tr("Players")),
        button(tr("Name it"), form("lobby name")),
    ]
    text = lines(
        f"### {lobby_words.heading(scene)}",
        lobby_words.settings(scene, lobby),
        tr("**Language:** {language}", language=own_name(language)),
        small(tr("The lobby shows each change at once.")),
    )
    menus = [*menu(tr("Presets…"), presets), *menu(tr("Pace…"), paces)]
    return Screen(text, rows=[*menus, *language_menu(controls.LobbyLanguage), pages])


def options_page(presenter: AnyPresenter, options: object, suggestions: bool) -> Screen:
    flags = [
        (p.name, presenter.option_label(p.name), retold(p.description), getattr(options, p.name))
        for p in flags_of(presenter)
    ]
    flags.append((SUGGESTIONS, tr("Suggestions"), lobby_words.SUGGESTIONS(), suggestions))
    said, toggles = [], []
    for key, name, description, on in flags:
        said.append(small(f"**{name}** · {description}"))
        label = tr("{option}: on", option=name) if on else tr("{option}: off", option=name)
        toggle = controls.LobbyOption(key, int(not on))
        toggles.append(toggle.button(label, Look.GO if on else Look.PLAIN))
    text = paragraphs(tr("**Press an option to switch it.**"), lines(*said))
    return Screen(text, rows=button_rows([*toggles, _back()]))


def players_page(
    scene: Scene, lobby: Lobby, sizes: range, removable: Mapping[int, str], can_call: bool
) -> Screen:
    """`removable` has the name of everybody else who is seated or invited."""
    taken = len(lobby.levels) + len(lobby.invited)
    rows: list[Row] = []
    if taken < lobby.room:
        rows.append(
            Menu(tr("Invite people…"), [], Picker(Picks.PEOPLE, str(controls.LobbyInvite())))
        )
        levels = (
            controls.LobbyComputer(level).option(
                tr("Add computer: {level}", level=choice(level)), _LEVELS[level]()
            )
            for level in LEVELS
        )
        rows += menu(tr("Add a computer…"), levels)
    removals = [
        controls.LobbyRemove(user).option(isolated(name)) for user, name in removable.items()
    ]
    if any(lobby.levels):
        removals.append(controls.LobbyComputer().option(tr("A computer")))
    starts = [
        controls.LobbySeats(n).option(trn("With {n} player", "With {n} players", n))
        for n in sizes
        if n >= taken
    ]
    starts.append(controls.LobbySeats().option(tr("When I press Start")))
    last = [controls.CallPlayers().button(tr("Call for players"))] if can_call else []
    rows += [*menu(tr("Remove…"), removals), *menu(tr("When it starts…"), starts), [*last, _back()]]
    return Screen(lobby_words.players(scene, lobby), rows=rows)
