"""The base of frozen values that are checked as they are made."""

from typing import Any, Self, dataclass_transform

from scoring.plain_data import Misfit, declared_fields, fitted_fields


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Checked:
    """Each field is a keyword, of its annotated type. The class's attribute is its default."""

    def __init__(self, **given: object) -> None:
        kind: type = type(self)
        fitted = fitted_fields(kind, given)
        try:
            for name in declared_fields(kind):
                vars(self)[name] = fitted[name] if name in fitted else getattr(kind, name)
        except AttributeError as missing:
            raise Misfit(f"{kind.__name__} needs its {missing.name}") from None
        self.check()

    def check(self) -> None:
        """Raises if the fields make no such value."""

    def replaced(self, **fields: Any) -> Self:
        return type(self)(**vars(self) | fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(shown)})"
