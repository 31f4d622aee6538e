"""Answers and cards as people say them, and which of them can be right."""

import re
from collections.abc import Mapping
from fractions import Fraction

from scoring.cards import StandardBox
from scoring.formulas import Value, evaluate, exact, shown
from scoring.games.sheet.description import Description, Question, key_of
from scoring.moves import NOTHING
from scoring.notation import without_nothing
from scoring.text import Refusal, Vocabulary, counted, fold, listed, plural, quoted

_YES_NO = Vocabulary("answer", {"yes": 1, "y": 1, "1": 1, "true": 1, "no": 0, "n": 0, "0": 0, "false": 0})
_FEW = 31


def read_answer(sheet: Description, item: str) -> tuple[Question, Value | None]:
    """None takes the answer back."""
    questions = {question.key: question for question in sheet.questions}
    # A name may have spaces and digits, so the longest that is known is meant.
    ends = sorted({len(item), *(found.start() for found in re.finditer(r"[ =:]", item))}, reverse=True)
    for end in ends:
        name = item[:end]
        if (question := questions.get(key_of(name))) and (
            name[-1].isalnum() or fold(name) == fold(question.name)
        ):
            return question, read_value(question, item[end:].lstrip(" =:"))
    name = re.sub(r"[\s=:]*[-+(.\d].*| (yes|no)$", "", item)
    if sheet.cards and key_of(name) == "hand":
        raise Refusal("syntax", "give a hand as 'hand Ana: …', or what it is worth as 'figure Ana: 26'")
    if not name and len(questions) == 1:
        return sheet.questions[0], read_value(sheet.questions[0], item)
    if not name:
        raise Refusal("syntax", f"say what {quoted(item)} answers, as in '{sheet.questions[0].name} 3'")
    question = Vocabulary("answer", {each.name: each for each in sheet.questions})[name]
    return question, read_value(question, item[len(name) :].lstrip(" =:"))


def read_value(question: Question, text: str) -> Value | None:
    choices = Vocabulary("answer", {choice: choice for choice in question.choices})
    if fold(text) == NOTHING and text not in choices:
        return None
    if question.yes_no:
        return Fraction(_YES_NO[text or "yes"])
    if not text:
        raise Refusal("syntax", f"{quoted(question.name)} needs its answer after it")
    if question.choices:
        return choices[text]
    if question.size and question.of_table:
        return text
    return checked_number(question, exact(evaluate(text)))


def checked_number(question: Question, value: Fraction) -> Fraction:
    if not is_allowed(question, value):
        raise Refusal("out-of-range", f"{question.name} must be {bounds(question)}, not {shown(value)}")
    return value


def _has_range(question: Question) -> bool:
    return not question.numbers or question.step is not None


def is_allowed(question: Question, value: Fraction) -> bool:
    return value in question.numbers or (
        _has_range(question)
        and (question.least is None or value >= question.least)
        and (question.most is None or value <= question.most)
        and (question.step is None or value % question.step == 0)
    )


def allowed_numbers(question: Question) -> tuple[str, ...]:
    """All of them if they are few, or else none."""
    numbers = set(question.numbers)
    if _has_range(question):
        if question.least is None or question.most is None or question.step is None:
            return ()
        first, last = -(-question.least // question.step), question.most // question.step
        numbers.update(each * question.step for each in range(first, min(last, first + _FEW) + 1))
    return tuple(map(shown, sorted(numbers))) if len(numbers) <= _FEW else ()


def bounds(question: Question) -> str:
    """Empty if any number will do."""
    if not _has_range(question):
        return listed(map(shown, question.numbers), "or")
    if 0 < len(few := allowed_numbers(question)) <= 2:
        return " or ".join(few)
    parts = [f"{shown(number)} or" for number in question.numbers]
    if question.step is not None:
        parts.append("a whole number" if question.step == 1 else f"a multiple of {shown(question.step)}")
    if question.least is not None:
        upper = "up" if question.most is None else f"to {shown(question.most)}"
        parts.append(f"from {shown(question.least)} {upper}")
    elif question.most is not None:
        parts.append(f"up to {shown(question.most)}")
    return " ".join(parts)


def check_size(pile: Question, count: int, is_whole: bool) -> None:
    """No cards at all take a pile back."""
    assert pile.size
    if count > pile.size[-1] or (is_whole and count and count not in pile.size):
        span = "" if len(pile.size) == 1 else f"{pile.size[0]} to "
        code = "too-many" if count > pile.size[-1] else "too-few"
        raise Refusal(code, f"{pile.name} takes {span}{plural(pile.size[-1], 'card')}, not {count}")


def pile_named(sheet: Description, name: str) -> Question:
    return Vocabulary("pile", {key_of(pile.name): pile for pile in sheet.piles})[key_of(name)]


def spelt_answer(question: Question, value: Value) -> str:
    return ("yes" if value else "no") if question.yes_no else shown(value)


def faces_in(sheet: Description, items: tuple[str, ...]) -> list[str]:
    """'2 of hearts' is one card, '2 Pearl' two, and 'QS 2H' one of each."""
    names, faces = sheet.box.names, []
    is_standard = isinstance(sheet.box, StandardBox)
    for item in without_nothing(items):
        count, name = counted(item) if item not in names else (None, item)
        if name in names:
            faces += [names[name]] * (1 if count is None else count)
        elif is_standard and all(word in names for word in item.split()):
            faces += [names[word] for word in item.split()]
        else:
            faces.append(names[item if is_standard else name])  # refuses it, with the nearest
    return faces


def spelt_hand(sheet: Description, hand: Mapping[str, int]) -> list[str]:
    """In the file's order."""

    has_numbers = not all(face[0].isalpha() for face in sheet.cards)

    def spelt(face: str, count: int) -> str:
        if not (has_numbers or isinstance(sheet.box, StandardBox)):
            return face if sheet.cards[face].copies == 1 else f"{count} {face}"
        return face if count == 1 else f"{count} × {face}"

    return [spelt(face, hand[face]) for face in sheet.cards if hand.get(face)]
