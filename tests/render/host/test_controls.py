"""The host's controls as they travel in a button's id."""

import pytest

from bot.host.service import PRESSES
from render.host import controls
from render.host.controls import Control, read_control


def test_every_control_has_a_name_of_its_own_and_a_handler():
    kinds = Control.__subclasses__()
    assert len({kind.__struct_config__.tag for kind in kinds}) == len(kinds)
    assert set(kinds) == {*PRESSES, controls.Form}


@pytest.mark.parametrize(
    ("sent", "control"),
    [
        ("/hand", controls.Hand()),
        ("/panel orders 2", controls.Panel("orders 2")),
        ("/rules star-truck 3", controls.Rules("star-truck", 3)),
        ("/log 4", controls.Log(4)),
        ("/ledger csv", controls.Ledger("csv")),
        ("/agree 2", controls.Agree(2)),
        ("/power table rebuild", controls.UsePower("table rebuild")),
        ("/leave sure", controls.Leave("sure")),
        ("/seat yes", controls.TakeSeat("yes")),
        ("/computer", controls.Computer()),
        ("/back", controls.TakeBack()),
    ],
)
def test_the_first_releases_buttons_are_read_and_written_alike(sent, control):
    assert (read_control(sent), str(control)) == (control, sent)


@pytest.mark.parametrize("sent", ["/nothing", "/agree", "/agree two", "/log 1 x", "/"])
def test_anything_else_is_no_control(sent):
    assert read_control(sent) is None
