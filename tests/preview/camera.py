"""Phone-width screenshots of messages, from simcord's preview in Chromium."""

import os
import shutil
from unittest import mock

from playwright.async_api import Browser, BrowserType

PHONE = (360, 1400)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The preview has only a dark theme, so these stand in for Discord's light one.
LIGHT = """addEventListener("DOMContentLoaded", () => {
  const colours = {
    "discord-bg": "#fff", "discord-surface": "#f2f3f5", "discord-text": "#313338",
    "discord-muted": "#5c5e66", "discord-subtle": "#4e5058", "discord-border": "#d7d9dc",
    "discord-control": "#ebedef", "discord-elevated": "#ebedef", "component-surface": "#f2f3f5",
    "component-border": "#d7d9dc", "code-surface": "#f2f3f5", "code-border": "#d7d9dc",
    "code-text": "#313338", "embed-field-name": "#060607",
  };
  for (const [name, colour] of Object.entries(colours))
    document.documentElement.style.setProperty(`--${name}`, colour);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    "body * { color: #313338 !important } body button, body button * { color: #fff !important }"
    + "body .select-trigger, body .select-trigger * { color: #313338 !important }"
  );
  document.adoptedStyleSheets = [sheet];
});"""


def find_chromium():
    return os.environ.get("CHROMIUM") or shutil.which("chromium")


async def photograph(world, viewer, message, path, light=False, at=None):
    chromium = find_chromium()
    launch, new_context = BrowserType.launch, Browser.new_context

    async def launch_ours(self, **options):
        return await launch(self, executable_path=chromium, args=QUIET, **options)

    async def themed(self, **options):
        context = await new_context(self, **options)
        if light:
            await context.add_init_script(LIGHT)
        return context

    with (
        mock.patch.object(BrowserType, "launch", launch_ours),
        mock.patch.object(Browser, "new_context", themed),
    ):
        async with world.env.preview(at or world.channel, viewers=[viewer]) as preview:
            await preview.screenshot(path, target=message, viewport=PHONE, allow_incomplete=True)
