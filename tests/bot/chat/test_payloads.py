from bot.chat import payloads
from bot.host.messages import Address
from render.host import buttons
from render.screen import Look, Menu, Note, Screen, button, option


async def test_every_control_has_an_id_that_says_where_it_is_and_what_it_does():
    rows = [
        [button("Roll", "roll", Look.SUGGESTED, "🎲")],
        [button("Log", "/log"), button("Again", "/log")],
        Menu("Buy…", [option("Fuel", "buy fuel", "2 money", "⛽")]),
    ]
    view = payloads.content(Screen("Your move", rows=rows), Address(255, 1, 16))["view"]
    assert [(control.row, control.custom_id) for control in view.children] == [
        (0, "ff.1.10:00:roll"),
        (1, "ff.1.10:10:/log"),
        (1, "ff.1.10:11:/log"),
        (2, "ff.1.10:2:"),
    ]
    [fuel] = view.children[-1].options
    assert (fuel.value, fuel.description, fuel.emoji.name) == ("buy fuel", "2 money", "⛽")
    assert view.is_finished()  # or discord.py would keep every one of them


async def test_a_note_loses_the_mark_for_small_print():
    screen = Screen(notes=[Note("Hold", "-# empty\n-# for now"), Note("", "Untitled")])
    embeds = payloads.content(screen, Address())["embeds"]
    assert [(e.title, e.description) for e in embeds] == [
        ("Hold", "empty\nfor now"),
        (None, "Untitled"),
    ]


async def test_only_the_people_and_roles_named_may_be_notified():
    screen = Screen("@everyone <@1> <@2> <@&3> <@&4>")
    allowed = payloads.content(screen, Address(), (1,), (3,))["allowed_mentions"]
    assert allowed.to_dict() == {"parse": [], "users": [1], "roles": [3]}
    assert payloads.content(screen, Address())["allowed_mentions"].to_dict() == {"parse": []}


async def test_a_link_has_an_address_and_no_id():
    screen = Screen("There", rows=[[buttons.link_to("Go", 1, 2)]])
    [link] = payloads.content(screen, Address())["view"].children
    assert (link.url, link.custom_id) == ("https://discord.com/channels/1/2", None)
