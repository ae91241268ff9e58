"""Giving a lobby a preset's options, and its pack."""

from msgspec.structs import replace

from bot.host.host import Host
from bot.host.lobbies import opening, seating
from bot.host.packs import Edition, edition_of
from bot.host.tables.loaded_table import LoadedTable
from render.host.lobbies import settings as words
from render.presenter import Preset
from render.verbs import Refused


async def _edition_for(host: Host, t: LoadedTable, preset: Preset) -> Edition | None:
    """Return the preset's pack, or the lobby's own if an earlier preset replaced it."""
    load, seats = t.title.packs.load, t.game.seats
    if preset.packs:
        fitting = (name for name in preset.packs if seats(load(name)) == seats(t.pack))
        return edition_of(t.title, load(next(fitting, preset.packs[0])))
    borrowed = any(load(name) == t.pack for each in t.presenter.presets for name in each.packs)
    if borrowed and t.table.terms.pack:
        return await host.packs.choose(t.title, t.table.guild, t.table.terms.pack)
    return None


async def use(host: Host, t: LoadedTable, preset: Preset) -> None:
    table = t.table
    if edition := await _edition_for(host, t, preset):
        table.pack, t.pack = edition.digest, edition.pack
        t.change.keep_pack(edition.digest, edition.body)
        opening.check_seats(t.title, t.pack, {"seats": seating.room(t)}, people=0)
        if seating.free_seats(t) < 0:
            raise Refused(words.TOO_FEW_SEATS)
    kept = {option: t.overlap for option in [t.game.overlap_option] if option}
    values = {**t.game.table_defaults, **kept, **preset.options}
    table.setup = replace(table.setup, options=opening.game_options(t.title, t.pack, values))
