"""A game as it is registered with the host."""

from dataclasses import dataclass
from typing import Any

from config.pack_loader import PackFormat
from engine.game import AnyGame
from render.presenter import AnyPresenter


@dataclass(frozen=True, eq=False)
class Title:
    game: AnyGame
    presenter: AnyPresenter
    packs: PackFormat[Any]

    @property
    def name(self) -> str:
        return self.game.name
