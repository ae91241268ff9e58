"""`make screenshots`: a sheet of every kind of screen in both themes, and the README's pictures.

It also measures every panel and post of a default game of each title. `IN=de` picks a language.
"""

import asyncio
import base64
import html
import math
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.async_api import async_playwright

from tests.preview.camera import QUIET, find_chromium
from tests.preview.gallery import capture
from tests.preview.tour import Tour, control_count, word_count
from tests.support.world import open_world

SHEETS = Path("screens")
PICTURES = {
    "star-truck: post": "star-truck-turn.png",
    "star-truck: panel, move": "star-truck-panel.png",
    "star-truck: review, verdict": "review.png",
    "orion-trail: panel, choose": "orion-trail-turn.png",
}
ON_A_PAGE = 10


def keep(file, shot):
    Path("docs/images", file).write_bytes(shot.png)


def percentile(values, share=0.95):
    return sorted(values)[math.ceil(share * len(values)) - 1]


async def draw_sheet(name, shots, light):
    paper, ink = ("#fff", "#000") if light else ("#1e1f22", "#fff")
    cells = [
        f"<div><p>{html.escape(kind)}: {shot.height} px</p>"
        f"<img src='data:image/png;base64,{base64.b64encode(shot.png).decode()}'></div>"
        for kind, shot in shots.items()
    ]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = await browser.new_page(viewport={"width": 1880, "height": 600})
        for number, first in enumerate(range(0, len(cells), ON_A_PAGE), 1):
            await page.set_content(
                f"<body style='background:{paper};color:{ink};font:bold 14px sans-serif;"
                f"display:flex;flex-wrap:wrap;gap:12px'>{''.join(cells[first:][:ON_A_PAGE])}"
            )
            await page.screenshot(path=SHEETS / f"{name}-{number}.png", full_page=True)
        await browser.close()


async def measure(world, tour):
    print(
        "| Screens | Count | Height | Controls | Words | Median words |\n|---|---|---|---|---|---|"
    )
    for name, screens in tour.measured.items():
        heights = [
            shot.height for shot in await capture(world, tour.people[0], screens, pictures=False)
        ]
        words, controls = [*map(word_count, screens)], [*map(control_count, screens)]
        figures = [len(screens), *map(percentile, (heights, controls, words)), median(words)]
        print(f"| {name} | {' | '.join(f'{figure:g}' for figure in figures)} |", flush=True)


async def main(language="en", only=""):
    with tempfile.TemporaryDirectory() as scratch:
        async with open_world(Path(scratch) / "pictures.db", seed=4) as world:
            tour = Tour(world, language)
            await tour.take()
            for theme in ("dark", "light") if only in ("", "sheets") else {only} - {"figures"}:
                light, screens = theme == "light", [*tour.kinds.values()]
                shots = await capture(world, tour.people[0], screens, light)
                shots = dict(zip(tour.kinds, shots, strict=True))
                await draw_sheet(f"{language}-{theme}", shots, light)
                for kind, file in PICTURES.items() if (language, light) == ("en", False) else ():
                    keep(file, shots[kind])
            if only in ("", "figures"):
                await measure(world, tour)


if __name__ == "__main__":
    SHEETS.mkdir(exist_ok=True)
    asyncio.run(main(*sys.argv[1:]))
