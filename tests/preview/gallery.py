"""Many screens photographed in one page of simcord's preview, which is far quicker."""

from typing import NamedTuple

from playwright.async_api import async_playwright

from bot.chat import payloads
from bot.host.messages import Address
from tests.preview.camera import LIGHT, PHONE, QUIET, find_chromium

LISTED = 45
"""The preview lists only so many messages at a time."""
READY = "id => window.simcordPreview?.ready && (!id || window.simcordPreview.targetId === id)"


class Shot(NamedTuple):
    height: int
    png: bytes | None


async def _post(world, screens):
    """Post each afresh, since a panel is edited in place."""
    gallery = world.guild.create_text_channel("gallery")
    await world.env.settle()
    channel = world.env.bot.get_channel(gallery.id)
    return gallery, [await channel.send(**payloads.content(each, Address())) for each in screens]


async def _shoot(page, message, picture):
    await page.evaluate(
        "s => document.querySelector(s).click()", f".message-row[data-message-id='{message.id}']"
    )
    await page.wait_for_function(READY, arg=str(message.id))
    shown = page.locator("#focused-content")
    height = round((await shown.bounding_box())["height"])
    return Shot(height, await shown.screenshot() if picture else None)


async def capture(world, viewer, screens, light=False, pictures=True):
    shots, (width, height) = [], PHONE
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        context = await browser.new_context(viewport={"width": 1000, "height": height + 200})
        if light:
            await context.add_init_script(LIGHT)
        for first in range(0, len(screens), LISTED):
            gallery, sent = await _post(world, screens[first : first + LISTED])
            phone = {"display": "fixed", "width": width, "height": height}
            async with world.env.preview(gallery, viewers=[viewer], **phone) as preview:
                page = await context.new_page()
                await page.goto(preview.url)
                await page.wait_for_function(READY)
                shots += [await _shoot(page, message, pictures) for message in sent]
                await page.close()
        await browser.close()
    return shots
