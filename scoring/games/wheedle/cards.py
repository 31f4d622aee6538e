"""The nine goods."""

from collections.abc import Mapping

from scoring.words import card_names

COPIES = {
    "Bricks": 5,
    "Grain": 5,
    "Wood": 5,
    "Sheep": 7,
    "Fish": 7,
    "Piglets": 7,
    "Coffee": 7,
    "Herbs": 9,
    "Gold": 9,
}
GOODS = card_names(COPIES, also={"Fishes": "Fish"})

Counts = Mapping[str, int]  # by good
