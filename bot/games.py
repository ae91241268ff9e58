"""The games that starhost offers. This is the only place that names them."""

from bot.host.title import Title
from config import star_truck
from engine.star_truck.game import StarTruck
from render.star_truck.presenter import StarTruckPresenter

TITLES = {
    title.name: title for title in (Title(StarTruck(), StarTruckPresenter(), star_truck.FORMAT),)
}
