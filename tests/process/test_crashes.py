from tests.process.crashes import crash
from tests.process.rig import query


async def test_kill_9_loses_and_doubles_nothing(tmp_path):
    tally = await crash(tmp_path, kills=3)
    assert tally["moves confirmed"]
    assert tally["messages owed and delivered"]


async def test_a_message_that_arrived_just_before_a_crash_is_not_posted_again(running):
    rig, server = running, running.discord
    unconfirmed = server.drop_reply("POST /channels/*/messages", times=None)
    table = await rig.open()
    await server.until(lambda: server.messages(table.channel)[1:])
    await rig.kill()
    assert query(rig.database, "SELECT 1 FROM outbox")
    unconfirmed.times = 0
    await rig.start()
    await rig.delivered()
    rig.check_delivery()
