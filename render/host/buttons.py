"""The buttons that several screens share."""

from render.host import controls
from render.language import tr, trn
from render.screen import Button, Look, button


def my_panel() -> Button:
    return controls.Hand().button(tr("My panel"), Look.GO)


def next_table(waiting: int) -> list[Button]:
    label = trn("Next table · {n} waiting", "Next table · {n} waiting", waiting)
    return [controls.NextTable().button(label, Look.GO)] if waiting else []


def back() -> Button:
    return controls.Panel().button(tr("Back"))


def log() -> Button:
    return controls.Log().button(tr("Log"))


def rules() -> Button:
    return controls.Rules().button(tr("Rules"))


def export() -> Button:
    return controls.Export().button(tr("Export"))


def take_back() -> Button:
    return controls.TakeBack().button(tr("Take my seat back"), Look.GO)


def try_again() -> Button:
    return controls.Retry().button(tr("Try again"), Look.GO)


def play_on() -> Button:
    return controls.UsePower("answer").button(tr("Play on"), Look.GO)


def call_minister() -> Button:
    return controls.Dispute().button(tr("Call the Minister"))


def notices() -> Button:
    return controls.Notices().button(tr("Notices"))


def ballot(number: int, era: int) -> list[Button]:
    return [
        controls.Agree(number, era).button(tr("Agree · vote {number}", number=number), Look.GO),
        controls.Object(number, era).button(
            tr("Object · vote {number}", number=number), Look.DANGER
        ),
    ]


def withdrawal(number: int, era: int) -> list[Button]:
    return [controls.Object(number, era).button(tr("Withdraw · vote {number}", number=number))]


def seat_offer(table: str = "") -> list[Button]:
    return [
        controls.TakeSeat("yes", table).button(tr("Take the seat"), Look.GO),
        controls.TakeSeat("no", table).button(tr("No thanks")),
    ]


def pager(earlier: controls.Control | None, later: controls.Control | None) -> list[Button]:
    turners = ((earlier, tr("Earlier")), (later, tr("Later")))
    return [control.button(label) for control, label in turners if control is not None]


def desk() -> Button:
    return controls.Desk().button(tr("Minister's desk"))


def channel_url(guild: int, channel: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}"


def link_to(label: str, guild: int, channel: int) -> Button:
    return button(label, channel_url(guild, channel), Look.LINK)
