from dataclasses import field, replace

from scoring.struct import Struct


class Spot(Struct):
    seat: int
    remark: str = field(default="", compare=False, repr=False)


class Place(Struct):
    seat: int


def test_structs_are_equal_by_their_kind_and_their_compared_fields():
    assert Spot(1, "early") == replace(Spot(2), seat=1)
    assert len({Spot(1, "early"), Spot(1), Spot(2), Place(1)}) == 3
    assert Spot(1) != Place(1)
    assert repr(Spot(1, "early")) == "Spot(seat=1)"
