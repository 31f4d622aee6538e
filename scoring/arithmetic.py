"""Sums as people write them on a pad: whole numbers with +, -, * and brackets. Parsed, never run."""

import re

from scoring import limits
from scoring.refusal import Refusal, quoted
from scoring.words import whole_number

SUM_KEYS = "1234567890+-*"
_SIGNS = str.maketrans("−–×xX", "--***")
_MOST_TOKENS = 200


def evaluate(text: str) -> int:
    tokens = re.findall(r"\d+|\S", text.translate(_SIGNS))[::-1]
    if len(tokens) > _MOST_TOKENS:
        raise Refusal("limit", f"a sum can have {_MOST_TOKENS} numbers and signs at most")
    malformed = Refusal(
        "bad-number", f"{quoted(text)} is not a sum of whole numbers, such as 3+6-2 or 2*(4+1)"
    )

    def take(*wanted: str) -> str | None:
        return tokens.pop() if tokens and tokens[-1] in wanted else None

    def factor() -> int:
        if sign := take("+", "-"):
            return -factor() if sign == "-" else factor()
        if take("("):
            inner = total()
            if not take(")"):
                raise malformed
            return inner
        if not tokens or not tokens[-1].isdecimal():
            raise malformed
        return whole_number(tokens.pop(), "a number", limits.POINTS)

    def product() -> int:
        value = factor()
        while take("*"):
            value = within_limit(value * factor())
        return value

    def total() -> int:
        value = product()
        while sign := take("+", "-"):
            value = within_limit(value - product() if sign == "-" else value + product())
        return value

    result = total()
    if tokens:
        raise malformed
    return result


def within_limit(points: int) -> int:
    if abs(points) > limits.POINTS:
        raise Refusal("limit", f"points can be {limits.POINTS:,} at most, either way")
    return points
