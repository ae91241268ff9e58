"""What is stored has one home, and does not depend on a class's name."""

import inspect
import re

import msgspec.inspect
import pytest

from bot.host.leagues.jobs import Errand
from bot.host.leagues.league import League
from bot.host.notices.notice import Notice
from bot.host.notices.owed import Delivery
from bot.host.people.settings import Prefs, ServerSettings
from bot.host.tables.table import Table
from render.host.controls import Control


def classes_in(info, seen):
    if isinstance(info, msgspec.inspect.Type | msgspec.inspect.Field):
        if (cls := getattr(info, "cls", None)) not in seen:
            seen |= {cls} - {None}
            classes_in(msgspec.structs.astuple(info), seen)
    elif isinstance(info, tuple):
        for each in info:
            classes_in(each, seen)
    return seen


ROOTS = (Table, League, Prefs, ServerSettings, Delivery, Errand)
STORED = classes_in(tuple(map(msgspec.inspect.type_info, ROOTS)), set())


def test_no_stored_type_belongs_to_the_renderer():
    assert set(Notice.__subclasses__()) < STORED
    assert [cls for cls in STORED if cls.__module__.startswith("render")] == []


def test_every_tag_is_written_out():
    tagged = [c for c in STORED if issubclass(c, msgspec.Struct) and c.__struct_config__.tag]
    for cls in (*tagged, *Control.__subclasses__()):
        source = inspect.getsource(inspect.getmodule(cls))
        assert re.search(rf'class {cls.__name__}\([^)]*tag="', source), cls


@pytest.mark.parametrize("kind", Notice.__subclasses__())
def test_a_notices_wording_takes_its_fields(kind):
    assert inspect.signature(kind.wording).bind("telling", *kind.__struct_fields__)
