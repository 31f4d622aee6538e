"""Sums as people write them, and a game file's formulas: checked, then worked out exactly by simpleeval.

Only the nodes in `_ALLOWED` get that far, so a formula has no loop, attribute or call of its own choosing.
"""

import ast
import difflib
import keyword
import math
import operator
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from simpleeval import SimpleEval

from scoring import limits
from scoring.card_sums import ALL_CARDS, CARD_SUMS, Pile
from scoring.pad import rounded
from scoring.text import Refusal, Vocabulary, fold, listed, plural, quoted

Value = Fraction | str  # a word is an answer that was chosen from a list, and can only be compared
Names = Mapping[str, Value]

_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "≤": "<=", "≥": ">=", "≠": "!="})
_TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_FREE_KEYWORDS = set(keyword.kwlist) - {"if", "else", "and", "or", "not"}
SUM_KEYS = "1234567890+-*/.()"
_SUM_SIGNS = str.maketrans("−–×xX÷", "--***/")
_SUM_TOKEN = re.compile(r"(\d+(?:\.\d+)?|\.\d+)|\S")
_MOST_TOKENS, _MOST_DIGITS = 200, 20
_MOST_POWER = 64
_MOST_LISTED = 30
PERCENT_ADVICE = "% is the remainder of a division; write ten percent as 0.1"
_MOST_BITS = 256  # of a numerator or a denominator on the way


def _number(value: Any) -> Fraction:
    if isinstance(value, str):
        raise Refusal("formula", f"{quoted(value)} is a word, and can only be compared with == or !=")
    number = (
        value if isinstance(value, Fraction) else Fraction(repr(value) if type(value) is float else value)
    )
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > _MOST_BITS:
        raise Refusal("limit", "a number grows too long")
    return number


def _on_numbers(work: Callable[..., Any]) -> Callable[..., Fraction]:
    return lambda *values: _number(work(*map(_number, values)))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > _MOST_POWER:
        raise Refusal("limit", f"a power must be a whole number, and {_MOST_POWER} at most")
    return base**exponent.numerator


def _pick(index: Fraction, *table: Fraction) -> Fraction:
    return table[max(0, min(math.floor(index), len(table) - 1))]


def _nearest(value: Fraction) -> int:
    """Halves go away from zero, as in a spreadsheet."""
    return math.floor(abs(value) + Fraction(1, 2)) * (1 if value > 0 else -1)


_ON_NUMBERS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: _power, ast.USub: operator.neg,
    ast.UAdd: operator.pos, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}  # fmt: skip


def _same(one: Any, other: Any) -> bool:
    return one == other if isinstance(one, str) or isinstance(other, str) else _number(one) == _number(other)


_OPERATORS = {node: _on_numbers(work) for node, work in _ON_NUMBERS.items()} | {
    ast.Eq: _same,
    ast.NotEq: lambda one, other: not _same(one, other),
    ast.Not: operator.not_,
}
_ALLOWED = (
    *_OPERATORS, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, ast.Call,
    ast.Name, ast.Load, ast.Constant,
)  # fmt: skip

_OF_ONE: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _nearest,
}
_OF_SEVERAL: dict[str, Callable[..., Any]] = {"min": min, "max": max, "pick": _pick}
_FUNCTIONS = {name: _on_numbers(work) for name, work in (_OF_ONE | _OF_SEVERAL).items()}
# Each is given one player's value, and everyone's.
_ACROSS: dict[str, Callable[[Fraction, Sequence[Fraction]], Any]] = {
    "total": lambda _, values: sum(values),
    "highest": lambda _, values: max(values),
    "lowest": lambda _, values: min(values),
    "most": lambda own, values: own == max(values) and own > 0,
    "fewest": lambda own, values: own == min(values),
    "place": lambda own, values: 1 + sum(value > own for value in values),
    "tied": lambda own, values: values.count(own),
}
_TEAM = "team"
_FUNCTION_NAMES = (*_FUNCTIONS, *_ACROSS, _TEAM, *CARD_SUMS)
# What people who know spreadsheets try first.
_INSTEAD = {
    "sum": "write a + b for one player's values, or total(a) for all players' together",
    "average": "write (a + b) / 2, or total(a) / players",
    "mod": "write a % b for the remainder",
    "power": "write a ** b",
    "pow": "write a ** b",
    "int": "write floor(a), or a // b to divide and round down",
    "rank": "write place(a)",
    "len": "write count(cards, hand)",
}


@dataclass(frozen=True)
class Seated:
    """What a player has beside names: piles of cards, and the indexes of their team among everyone."""

    piles: Mapping[str, Pile]
    team: Collection[int]


@dataclass(frozen=True)
class Known:
    """What a formula may mention."""

    names: Collection[str]
    words: Collection[str] = ()  # those that may stand in quotes
    piles: Collection[str] = ()
    groups: Collection[str] = ()  # of cards
    elsewhere: Mapping[str, str] = field(default_factory=dict)  # why these names cannot be used here


@dataclass(frozen=True)
class Formula:
    text: str
    tree: ast.expr = field(compare=False, repr=False)

    @classmethod
    def sum_of(cls, names: Sequence[str]) -> "Formula":
        """These need not be names that could be typed in one."""
        tree: ast.expr = ast.Name(names[0])
        for name in names[1:]:
            tree = ast.BinOp(tree, ast.Add(), ast.Name(name))
        return cls(" + ".join(names), tree)

    @property
    def size(self) -> int:
        return sum(isinstance(node, ast.expr) for node in ast.walk(self.tree))

    @cached_property
    def piles(self) -> set[str]:
        """Those whose very cards it counts."""
        return {pile.id for call in _calls(self.tree, CARD_SUMS) for pile in _piles_of(call)}

    @property
    def groups(self) -> set[str]:
        """The cards that it counts in piles."""
        calls = (call for call in _calls(self.tree, CARD_SUMS) if CARD_SUMS[_function_of(call)].first)
        return {call.args[0].id for call in calls if isinstance(call.args[0], ast.Name)}

    @property
    def has_percent_sign(self) -> bool:
        """As in 10% + 1, which reads as the remainder of 10 and +1."""
        remainders = (node for node in ast.walk(self.tree) if isinstance(node, ast.BinOp))
        return any(
            isinstance(node.op, ast.Mod) and isinstance(node.right, ast.UnaryOp) for node in remainders
        )

    @cached_property
    def names(self) -> set[str]:
        return {node.id for node in _values_in(self.tree)}

    @property
    def is_test(self) -> bool:
        """Whether it is there to say yes or no."""
        is_not = isinstance(self.tree, ast.UnaryOp) and isinstance(self.tree.op, ast.Not)
        return is_not or isinstance(self.tree, ast.Compare | ast.BoolOp)

    @property
    def own_names(self) -> set[str]:
        """Without yes and no."""
        return self.names - _TRUTHS.keys()

    @property
    def compares_players(self) -> bool:
        return any(_calls(self.tree, (*_ACROSS, _TEAM)))

    @property
    def pooled_names(self) -> set[str]:
        """Those of which it takes the table's total or highest, to which a blank adds nothing."""
        return {node.id for call in _calls(self.tree, ("total", "highest")) for node in _values_in(call)}

    @property
    def unpooled_names(self) -> set[str]:
        """Those of which it takes the player's own value."""
        calls = _calls(self.tree, ("total", "highest", "lowest", _TEAM))
        pooled = {node for call in calls for node in _values_in(call)}
        return {node.id for node in _values_in(self.tree) if node not in pooled}

    def misused_word(self, names_of_words: Collection[str]) -> str | None:
        """One that is not compared, as in suit == 'red' or 'blue', which always holds."""
        comparisons = (node for node in ast.walk(self.tree) if isinstance(node, ast.Compare))
        compared = {side for node in comparisons for side in (node.left, *node.comparators)}
        words = {node: node.id for node in _values_in(self.tree) if node.id in names_of_words}
        constants = (node for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        quotes = {node: node.value for node in constants if isinstance(node.value, str)}
        return next((word for node, word in (*words.items(), *quotes.items()) if node not in compared), None)

    def needs_value_of(self, name: str) -> bool:
        """Whether it asks more of the name than whether it is 0."""
        tested: list[ast.expr] = []
        for node in ast.walk(self.tree):
            match node:
                case ast.IfExp(test) | ast.UnaryOp(ast.Not(), test) | ast.Compare(test, _, [ast.Constant(0)]):
                    tested.append(test)
        return any(node.id == name and node not in tested for node in _values_in(self.tree))

    def value(self, names: Names) -> Fraction:
        return Working(self, [names]).value(0)


def _values_in(tree: ast.expr) -> Iterator[ast.Name]:
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    called |= {argument for call in _calls(tree, CARD_SUMS) for argument in call.args}
    return (node for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in called)


def _calls(tree: ast.expr, functions: Collection[str]) -> Iterator[ast.Call]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return (call for call in calls if isinstance(call.func, ast.Name) and call.func.id in functions)


def _function_of(call: ast.Call) -> str:
    assert isinstance(call.func, ast.Name)
    return call.func.id


def _piles_of(call: ast.Call) -> list[ast.Name]:
    piles = call.args[bool(CARD_SUMS[_function_of(call)].first) :]
    return [pile for pile in piles if isinstance(pile, ast.Name)]


def read_formula(text: str, known: Known) -> Formula:
    if len(text) > limits.FORMULA_LENGTH:
        raise Refusal("limit", f"a formula can have {limits.FORMULA_LENGTH} characters at most")
    plain = fold(text.replace("²", "**2").translate(_SIGNS)).removeprefix("=").replace("<>", "!=").strip()
    # A row may be called 'pass' or 'raise'. Python takes that for a name once it has a capital.
    plain = re.sub(r"\w+", lambda word: word[0].upper() if word[0] in _FREE_KEYWORDS else word[0], plain)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(plain, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Refusal("formula", f"{quoted(text)} is not a formula{_advice(plain)}") from None
    _check(tree, 1)
    choices = Vocabulary("word", {word: word for word in known.words})
    advice = {fold(word): f"a word needs quotes: '{word}'" for word in known.words} | {**known.elsewhere}
    for node in _values_in(tree):
        _settle(node, "name", (*_TRUTHS, *known.names), advice)
    for call in _calls(tree, CARD_SUMS):
        _check_card_sum(call, known)
    for word in ast.walk(tree):
        if isinstance(word, ast.Constant) and isinstance(word.value, str):
            word.value = choices[word.value]
    return Formula(text, tree)


def _settle(node: ast.Name, kind: str, names: Collection[str], elsewhere: Mapping[str, str]) -> None:
    node.id = node.id.lower()
    if node.id not in names:
        raise _unknown(kind, node.id, names, elsewhere)


def _unknown(kind: str, name: str, names: Collection[str], advice: Mapping[str, str]) -> Refusal:
    """A far-fetched 'nearest' would mislead, so then the names are listed."""
    near = difflib.get_close_matches(name[: limits.NAME_LENGTH], names, n=1)
    usable = [each for each in dict.fromkeys(names) if each not in _TRUTHS]
    some = listed([*usable[:_MOST_LISTED], "more"] if len(usable) > _MOST_LISTED else usable) or "none"
    hint = advice.get(name) or (f"the nearest is '{near[0]}'" if near else f"here there are {some}")
    return Refusal(f"unknown-{kind}", f"unknown {kind} {quoted(name)}; {hint}")


def _check_card_sum(call: ast.Call, known: Known) -> None:
    function, piles = CARD_SUMS[_function_of(call)], _piles_of(call)
    if not known.piles:
        raise Refusal("formula", f"{_function_of(call)}() counts cards, and there are none to count here")
    first = call.args[0] if call.args and function.first else None
    is_number = isinstance(first, ast.Constant) and not isinstance(first.value, str)
    fits = {"group": isinstance(first, ast.Name), "number": is_number, "": True}[function.first]
    if not (fits and piles and len(piles) + bool(first) == len(call.args)) or function.piles not in (
        None,
        len(piles),
    ):
        raise Refusal("formula", f"write it like this: {function.example}")
    if isinstance(first, ast.Name):
        _settle(
            first, "card", (ALL_CARDS, *known.groups), dict.fromkeys(known.piles, f"write {function.example}")
        )
    for pile in piles:
        _settle(pile, "pile", known.piles, {})


def _advice(text: str) -> str:
    if re.search(r"\d\s*%\s*($|[*/),])", text):
        return f": {PERCENT_ADVICE}"
    if text.count("(") != text.count(")"):
        return ": its brackets do not pair up"
    words = text.replace("(", " ").lower().split()
    if digit_first := re.search(r"\b\d+[a-z]\w*", text):
        return f": {quoted(digit_first[0])} needs a *, or if it is a card, a name such as seven_of_diamonds"
    if "in" in words:
        return ": compare with each in turn, as in suit == 'red' or suit == 'blue'"
    if words.count("if") > words.count("else"):
        return ": write a choice as 10 if bid == tricks else 0"
    if "=" in text.replace("==", "").replace("<=", "").replace(">=", "").replace("!=", ""):
        return ": compare with ==, not ="
    return ": write * to multiply, and _ for a space in a name"


def _check(node: ast.AST, depth: int) -> None:
    if depth > limits.FORMULA_DEPTH:
        raise Refusal("limit", f"a formula can be {limits.FORMULA_DEPTH} steps deep at most")
    match node:
        case ast.Tuple():
            raise Refusal("formula", "a comma stands outside a function; write a decimal as 1.5")
        case ast.Call(ast.Name(name)) if name not in _FUNCTION_NAMES:
            raise _unknown("function", name.lower(), _FUNCTION_NAMES, _INSTEAD)
        case ast.Call(ast.Name(name)) if name in CARD_SUMS:
            pass
        case ast.Call(ast.Name(name), arguments):
            several = name in _OF_SEVERAL
            if len(arguments) < 2 if several else len(arguments) != 1:
                hint = {"max": "; highest() compares players", "min": "; lowest() compares players"}.get(
                    name, ""
                )
                raise Refusal(
                    "formula", f"{name}() takes {'two values or more' if several else 'one value'}{hint}"
                )
        case ast.Constant(str()):
            pass
        case ast.Constant(int(number) | float(number)):
            if not abs(number) <= limits.POINTS:
                raise Refusal("limit", f"a number can be {limits.POINTS:,} at most")
        case _ if isinstance(node, ast.Call | ast.Constant) or not isinstance(node, _ALLOWED):
            raise Refusal(
                "formula", "a formula has only numbers, names, arithmetic, comparisons and functions"
            )
    for child in ast.iter_child_nodes(node):
        _check(child, depth + 1)


class Working:
    """One formula for each of several players. What compares them is worked out only once."""

    def __init__(self, formula: Formula, everyone: Sequence[Names], seated: Sequence[Seated] = ()) -> None:
        self._formula, self._everyone, self._seated = formula, everyone, seated
        self._columns: dict[ast.AST, list[Fraction]] = {}
        self.facts: dict[str, str] = {}  # what the latest value rested on

    def value(self, index: int) -> Fraction:
        self.facts = {}
        try:
            return self._work_out(self._formula.tree, index, self.facts)
        except ZeroDivisionError:
            raise Refusal("formula", f"{quoted(self._formula.text)} divides by zero") from None
        except Refusal as refusal:
            raise Refusal(refusal.code, f"in {quoted(self._formula.text)}, {refusal.message}") from None

    def _work_out(self, tree: ast.expr, index: int, facts: dict[str, str]) -> Fraction:
        names = self._everyone[index]

        def look_up(node: ast.Name) -> Value:
            if node.id not in names:
                return Fraction(_TRUTHS[node.id])
            facts[node.id] = shown(names[node.id])
            return names[node.id]

        def call(node: ast.Call) -> Any:
            assert isinstance(node.func, ast.Name)
            if node.func.id in CARD_SUMS:
                return _card_sum(node, self._seated[index].piles, facts)
            if node.func.id not in (*_ACROSS, _TEAM):
                return plain_call(node)
            (compared,) = node.args
            if node not in self._columns:
                self._columns[node] = [
                    self._work_out(compared, each, {}) for each in range(len(self._everyone))
                ]
            column = self._columns[node]
            if node.func.id == _TEAM:
                value: Any = sum(
                    column[member] for member in (self._seated[index].team if self._seated else [index])
                )
            else:
                value = _ACROSS[node.func.id](column[index], column)
            if isinstance(compared, ast.Name) and node.func.id not in ("total", "highest", "lowest", _TEAM):
                look_up(compared)
                fact = node.func.id
            else:
                fact = f"{node.func.id} {compared.id if isinstance(compared, ast.Name) else 'of all'}"
            if value is not False:
                facts[f"{fact} "] = "" if value is True else shown(value)  # the space keeps it from any name
            return value

        if isinstance(tree, ast.Name):  # most rows are scored as entered
            return _number(look_up(tree))
        evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, look_up)
        plain_call, evaluator.nodes[ast.Call] = evaluator.nodes[ast.Call], call
        return _number(evaluator.eval("", tree))


def _card_sum(call: ast.Call, piles: Mapping[str, Pile], facts: dict[str, str]) -> Fraction:
    function, given = CARD_SUMS[_function_of(call)], [piles[pile.id] for pile in _piles_of(call)]
    arguments: list[object] = [*given] if function.piles else [sum(given, ())]
    match call.args[0]:
        case ast.Name(group) if function.first:
            arguments.insert(0, group)
        case ast.Constant(number):
            arguments.insert(0, _number(number))
    value = _number(function.work(*arguments))
    if value:
        facts[f"{plural(rounded(float(value)), function.unit)} "] = ""
    return value


def shown(value: Value | int) -> str:
    return value if isinstance(value, str) else str(rounded(float(value)))


@lru_cache(maxsize=1024)  # a correction plays every later move again
def evaluate(text: str) -> float:
    """A sum as points: worked out exactly, and rounded once."""
    return as_points(exact_sum(text))


def exact_sum(text: str) -> Fraction:
    """Numbers with +, -, *, / and brackets. Each number becomes a name, so Python never reads a digit."""
    tokens = list(_SUM_TOKEN.finditer(text.translate(_SUM_SIGNS)))
    if len(tokens) > _MOST_TOKENS:
        raise Refusal("limit", f"a sum can have {_MOST_TOKENS} numbers and signs at most")
    if any(len(token[0]) > _MOST_DIGITS for token in tokens):
        raise Refusal("limit", f"a number can have {_MOST_DIGITS} digits at most")
    numbers = {f"n{index}": Fraction(token[0]) for index, token in enumerate(tokens) if token[1]}
    spelt = " ".join(f"n{index}" if token[1] else token[0] for index, token in enumerate(tokens))
    malformed = Refusal("bad-number", f"{quoted(text)} is not a number or a sum, such as 2.5 or 2*(4+1)")
    if any(not token[1] and token[0] not in "+-*/()" for token in tokens):
        raise malformed
    try:
        tree = ast.parse(spelt, mode="eval").body
    except SyntaxError:
        raise malformed from None
    if any(isinstance(node, ast.Call | ast.Tuple) for node in ast.walk(tree)):
        raise malformed
    try:
        return Formula(text, tree).value(numbers)
    except Refusal as refusal:
        raise Refusal("limit" if refusal.code == "limit" else "bad-number", refusal.message) from None


def as_points(value: float | Fraction) -> float:
    """As the pad holds it, or a Refusal."""
    if not -limits.POINTS <= value <= limits.POINTS:
        raise Refusal("limit", f"points can be {limits.POINTS:,} at most, either way")
    return rounded(float(value))


def exact(points: float) -> Fraction:
    return Fraction(repr(as_points(points)))
