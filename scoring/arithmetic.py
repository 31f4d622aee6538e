"""Sums as people write them on a pad: numbers with +, -, *, / and brackets. Parsed, never run."""

import re
from fractions import Fraction
from functools import lru_cache

from scoring import limits
from scoring.pad import rounded
from scoring.refusal import Refusal, quoted

SUM_KEYS = "1234567890+-*/.()"
_SIGNS = str.maketrans("−–×xX÷", "--***/")
_NUMBER = r"\d+(?:\.\d+)?|\.\d+"
_MOST_TOKENS = 200
_MOST_DIGITS = 20


@lru_cache(maxsize=1024)  # a correction plays every later move again
def evaluate(text: str) -> float:
    """Worked out exactly, and rounded once."""
    tokens = re.findall(rf"{_NUMBER}|\S", text.translate(_SIGNS))[::-1]
    if len(tokens) > _MOST_TOKENS:
        raise Refusal("limit", f"a sum can have {_MOST_TOKENS} numbers and signs at most")
    malformed = Refusal("bad-number", f"{quoted(text)} is not a number or a sum, such as 2.5 or 2*(4+1)")

    def take(*wanted: str) -> str | None:
        return tokens.pop() if tokens and tokens[-1] in wanted else None

    def factor() -> Fraction:
        if sign := take("+", "-"):
            return -factor() if sign == "-" else factor()
        if take("("):
            inner = total()
            if not take(")"):
                raise malformed
            return inner
        if not tokens or not re.fullmatch(_NUMBER, tokens[-1]):
            raise malformed
        if len(tokens[-1]) > _MOST_DIGITS:
            raise Refusal("limit", f"a number can have {_MOST_DIGITS} digits at most")
        return _bounded(Fraction(tokens.pop()))

    def product() -> Fraction:
        value = factor()
        while sign := take("*", "/"):
            other = factor()
            if sign == "/" and not other:
                raise Refusal("bad-number", f"{quoted(text)} divides by zero")
            value = _bounded(value * other if sign == "*" else value / other)
        return value

    def total() -> Fraction:
        value = product()
        while sign := take("+", "-"):
            value = _bounded(value - product() if sign == "-" else value + product())
        return value

    result = total()
    if tokens:
        raise malformed
    return as_points(result)


def as_points(value: float | Fraction) -> float:
    """As the pad holds it, or a Refusal."""
    return rounded(float(_bounded(Fraction(value))))


def _bounded(value: Fraction) -> Fraction:
    if abs(value) > limits.POINTS:
        raise Refusal("limit", f"points can be {limits.POINTS:,} at most, either way")
    return value
