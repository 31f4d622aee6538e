"""The base of our immutable dataclasses."""

from collections.abc import Callable
from copy import copy
from dataclasses import Field, dataclass, field, fields, make_dataclass
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Struct:
    """Each subclass is a dataclass that is compared and hashed by its fields, and that mypy holds frozen.

    `dataclass(frozen=True)` compiles six methods for each class, which every start of the program would
    wait for. Here only `__init__` is compiled, when the first value is made, and the others are shared.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _compared: ClassVar[Callable[[object], object]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` spends time on making one up
        dataclass(cls, init=False, eq=False, repr=False)
        cls._compared = attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))
        _compile_init_on_first_use(cls)

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return kind._compared(self) == kind._compared(other) if type(other) is kind else NotImplemented

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


def _compile_init_on_first_use(kind: Any) -> None:
    def first_init(self: Struct, /, *values: object, **named: object) -> None:
        declared = [(each.name, each.type, copy(each)) for each in fields(kind)]
        hooks = {"__post_init__": kind.__post_init__} if hasattr(kind, "__post_init__") else {}
        twin: Any = make_dataclass(
            kind.__name__, declared, namespace={"__doc__": kind.__doc__, **hooks}, eq=False, repr=False
        )
        kind.__init__ = twin.__init__
        kind.__init__(self, *values, **named)

    kind.__init__ = first_init
