"""The games that starhost offers. This is the only place that names them."""

from bot.host.title import Title
from config import orion_trail, star_truck
from engine.orion_trail.game import OrionTrail
from engine.star_truck.game import StarTruck
from render.orion_trail.presenter import OrionTrailPresenter
from render.star_truck.presenter import StarTruckPresenter

TITLES = {
    title.name: title
    for title in (
        Title(StarTruck(), StarTruckPresenter(), star_truck.FORMAT),
        Title(OrionTrail(), OrionTrailPresenter(), orion_trail.FORMAT),
    )
}
