import operator
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Refusal
from scoring.formulas import Known, Working, read_formula

EVERYONE = [{"x": Fraction(x)} for x in (3, 5, 5, 0)]


def values(text):
    working = Working(read_formula(text, Known(["x"], ["red"])), EVERYONE)
    return [working.value(index) for index in range(len(EVERYONE))]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("total(x)", [13] * 4),
        ("highest(x) - lowest(x + 1)", [4] * 4),
        ("most(x)", [0, 1, 1, 0]),
        ("most(x * 0)", [0] * 4),
        ("fewest(x)", [0, 0, 0, 1]),
        ("place(x)", [3, 1, 1, 4]),
        ("6 * most(x) // tied(x)", [0, 3, 3, 0]),
        ("total(x == highest(x))", [2] * 4),
        ("pick(x - 1, 10, 20, 30)", [30, 30, 30, 10]),
        ("round(x / 2) + round(-x / 2) + ceil(x / 2) - floor(x / 2)", [1, 1, 1, 0]),
        ("0.1 * 3 == 0.3 and not 1 < x <= 3", [0, 1, 1, 1]),
        ("=MAX(X^2, 2×x) − x²", [0] * 4),
    ],
)
def test_a_formula_has_its_value(text, wanted):
    assert values(text) == wanted


@pytest.mark.parametrize(
    "text",
    [
        *(
            "__import__('os')",
            "open('red')",
            "x.real",
            "(lambda: 1)()",
            "[1][0]",
            "f'{x}'",
            "(y := 1)",
            "1; 2",
        ),
        *(
            "[x for x in 'red']",
            "min(*x)",
            "min(x, 1, key=abs)",
            "abs",
            "None",
            "b'a'",
            "1j",
            "...",
            "1 << 99",
        ),
        *(
            "'red' * 10**9",
            "'red' % x",
            "'red'",
            "9**9**9",
            "x**0.5",
            "((9**64)**64)**64",
            "1e999",
            "x / 0",
            "",
        ),
        *("(" * 240 + "1" + ")" * 240, "-" * 400 + "1", "1+" * 300 + "1", "\0"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(Refusal):
        values(text)


def test_nested_comparisons_of_players_do_not_multiply_the_work():
    """Worked out afresh at each level, this would take 4**30 steps."""
    assert values("highest(" * 30 + "x" + ")" * 30) == [5] * 4


_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "<": operator.lt, "==": operator.eq}
sums = st.recursive(
    st.integers(0, 99).map(lambda number: (str(number), number)) | st.just(("x", 3)),
    lambda inner: st.one_of(
        st.builds(
            lambda a, s, b: (f"({a[0]} {s} {b[0]})", _SIGNS[s](a[1], b[1])),
            inner,
            st.sampled_from([*_SIGNS]),
            inner,
        ),
        st.builds(lambda a: (f"({a[0]} / 7)", Fraction(a[1]) / 7), inner),
        st.builds(lambda a, b: (f"min({a[0]}, {b[0]})", min(a[1], b[1])), inner, inner),
        st.builds(
            lambda a, b, c: (f"({a[0]} if {b[0]} else {c[0]})", a[1] if b[1] else c[1]), inner, inner, inner
        ),
    ),
    max_leaves=8,
)


@given(sums)
def test_arithmetic_is_exact(pair):
    assert values(pair[0])[0] == pair[1]


_ATOMS = ("x", "0", "1", "64", "0.5", "999999999", "'red'", "yes", "abs", "1e-300")
_BINARY = ("+", "-", "*", "/", "//", "%", "**", "<", "==", "!=", "and", "or", ",", "if x else")
_UNARY = ("-", "not ", "", "abs", "round", "floor", "min", "pick", "total", "most", "place")


def wild(chance, depth):
    roll = chance.random()
    if not depth or roll < 0.2:
        return chance.choice(_ATOMS)
    if roll < 0.5:
        return f"{chance.choice(_UNARY)}({wild(chance, depth - 1)})"
    return f"{wild(chance, depth - 1)} {chance.choice(_BINARY)} {wild(chance, depth - 1)}"


def check_bounded_or_refused(text):
    with suppress(Refusal):
        assert all(type(value) is Fraction and abs(value) < 2**256 for value in values(text)), text


def test_any_formula_gives_a_bounded_number_or_a_refusal():
    chance = Random(0)
    for _ in range(600):
        check_bounded_or_refused(wild(chance, chance.randint(1, 4)))


@given(st.text(max_size=20))
def test_any_text_gives_a_bounded_number_or_a_refusal(text):
    check_bounded_or_refused(text)
