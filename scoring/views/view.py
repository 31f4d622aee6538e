"""A table as one viewer may see it."""

from scoring.struct import Struct
from scoring.views.blocks import Block
from scoring.views.offers import Offer
from scoring.views.scene import Scene

Viewer = int | None  # a seat, or None for the whole table


class View(Struct):
    scene: Scene
    blocks: tuple[Block, ...] = ()
    offers: tuple[Offer, ...] = ()

    def offer(self, offer_id: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.id == offer_id), None)
