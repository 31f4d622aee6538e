"""Dates and scores as other apps and spreadsheets write them. A date with no zone is in local time."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from scoring import limits
from scoring.formulas import exact_sum
from scoring.text import Refusal, quoted, tidy

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Order = Literal["dmy", "mdy", "ymd"]

_NOON = time(12)  # for a bare day: it is still that day in nearly every other zone
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LONGEST = 60
_FORMATS: dict[Order, tuple[str, ...]] = {
    "dmy": ("%d %m %Y", "%d %m %y"),
    "mdy": ("%m %d %Y", "%m %d %y"),
    "ymd": ("%y %m %d",),
}
# A day in figures goes to strptime, since dateparser swaps day and month wherever that makes a date.
_IN_FIGURES = re.compile(r"(?:[^\W\d]+\W{0,3})?(\d{1,4})([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d?)(?!\d)\.?(.*)")
_IN_WORDS = re.compile(r"(.*?[^\W\d]{3}.*?)((?<!\d)\d\d?[:h]\d\d.*)?")
_DAY_AND_YEAR = re.compile(r"(\D*)(\d\d?)(?:st|nd|rd|th|er)?(\W\D*\d{4}\D*)")
# Without its weekday, since the French "mar." is also the English March.
_WEEKDAY = re.compile(r"^[^\W\d]+\W+(?=.*\d.*\d)(?=(?:\d+\w{0,3}\W+)?[^\W\d]{3}\D*\d{2})")


@dataclass(frozen=True)
class When:
    started: datetime
    dated: Literal["time", "day"]


@lru_cache(maxsize=50_000)
def _wall_clock(text: str, order: Order) -> When | None:
    with suppress(OverflowError, ValueError):
        when = _parse(text, order)
        if 1971 <= when.started.year <= 2999:
            return when
    return None


def read_date(text: str, order: Order = "dmy") -> When | None:
    if len(text := text.strip()) <= _LONGEST and (when := _wall_clock(tidy(text), order)):
        with suppress(OSError, OverflowError, ValueError):
            return When(when.started.astimezone(), when.dated)
    return None


@lru_cache(maxsize=5_000)
def read_clock(text: str) -> time | None:
    if not re.match(r"\D{0,4}\d\d?(?!\d)\s*\S", text) or len(text) > _LONGEST:
        return None
    with suppress(ValueError):
        return datetime.strptime(text, "%H-%M-%S").time()
    with suppress(ValueError):
        return time.fromisoformat(text if text[2:3] == ":" else "")
    with suppress(OverflowError, ValueError):
        found = _date_parser().get_date_data(f"2000-01-15 {text}")
        if found.date_obj and found.period == "time" and found.date_obj.date() == date(2000, 1, 15):
            return found.date_obj.timetz()
    return None


@dataclass(frozen=True)
class Orders:
    """The orders that fit all of a file's dates, and if that is not exactly one, a line that shows why."""

    fitting: tuple[Order, ...]
    problem: str = ""
    line: int | None = None


def orders_of(dates: Iterable[tuple[int, str]]) -> Orders:
    fitting: tuple[Order, ...] = ("dmy", "mdy", "ymd")
    days: list[tuple[int, str, dict[Order, date]]] = []
    settled_by, has_dots = "", False
    seen = set()
    for line, text in dates:
        if text in seen:
            continue
        seen.add(text)
        found = _IN_FIGURES.fullmatch(tidy(text[:_LONGEST]))
        if not found or len(found[1]) > 2:
            continue
        figures = f"{found[1]} {found[3]} {found[4]}"
        orders: tuple[Order, ...] = ("dmy", "mdy", "ymd") if found[2] == "-" else ("dmy", "mdy")
        if not (readings := {order: day for order in orders if (day := _day(figures, order))}):
            continue
        if not (narrowed := tuple(order for order in fitting if order in readings)):
            problem = f"{quoted(settled_by)} and {quoted(text)} have day and month in different orders"
            return Orders((), problem, line)
        if narrowed != fitting:
            fitting, settled_by = narrowed, text
        has_dots |= found[2] == "."
        days.append((line, text, readings))
    if has_dots and "dmy" in fitting:  # where dates have dots, the day comes first
        return Orders(("dmy",))
    for line, text, readings in days:
        if len({readings[order] for order in fitting}) > 1:
            first = "the day, the month or the year" if "ymd" in fitting else "the day or the month"
            return Orders(fitting, f"{quoted(text)} may have {first} first", line)
    return Orders(fitting[:1])


@lru_cache(maxsize=50_000)
def _day(figures: str, order: Order) -> date | None:
    for spelling in ("%Y %m %d",) if figures[:4].isdecimal() else _FORMATS[order]:
        with suppress(ValueError):
            return datetime.strptime(figures, spelling).date()
    return None


def _parse(text: str, order: Order) -> When:
    if re.fullmatch(r"[2-9]\d{4}([.,]\d+)?", text):  # a spreadsheet's count of days
        days = float(text.replace(",", "."))
        if days.is_integer():
            return When(_SPREADSHEET_EPOCH + timedelta(days, hours=_NOON.hour), "day")
        return When(_SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86_400)), "time")
    if re.fullmatch(r"\d{4}-?\d\d-?\d\d([T ]\d\d:?\d\d.*)?", text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return When(moment, "time") if text[10:] else When(datetime.combine(moment, _NOON), "day")
    if found := _IN_FIGURES.fullmatch(text):
        day, rest = _day(f"{found[1]} {found[3]} {found[4]}", order), found[5].lstrip(" ,T_")
        when = day and When(datetime.combine(day, _NOON), "day")
        rest = rest if re.search(r"\d", rest) else ""  # a weekday
    elif found := _IN_WORDS.fullmatch(_WEEKDAY.sub("", text)):
        when, rest = _in_words(found[1]), found[2]
        if when is None:  # the year may follow the time
            when, rest = _in_words(found[0]), ""
    else:
        raise ValueError(text)
    if when and not rest:
        return when
    if when and (clock := read_clock(rest)) is not None:
        return When(datetime.combine(when.started.date(), clock), "time")
    raise ValueError(text)


@lru_cache(maxsize=50_000)
def _in_words(text: str) -> When | None:
    if len(re.findall(r"\d+", text)) < 2:  # no day, or no year
        return None
    if (day := _DAY_AND_YEAR.fullmatch(text)) and day[2] != "15":
        # The library takes a millisecond, so it is asked once for each month.
        month = _in_words(f"{day[1]}15{day[3]}")
        return month and When(month.started.replace(day=int(day[2])), month.dated)
    found = _date_parser().get_date_data(text)
    if found.date_obj is None:
        return None
    if found.period == "time":
        return When(found.date_obj, "time")
    return When(datetime.combine(found.date_obj.date(), _NOON), "day")


@cache
def _date_parser() -> "DateDataParser":
    from dateparser.date import DateDataParser  # a quarter of a second, which most files do not need

    return DateDataParser(
        languages=["en", "de", "fr"],
        settings={
            "STRICT_PARSING": True,
            "DATE_ORDER": "DMY",
            "PARSERS": ["absolute-time"],
            "RETURN_TIME_AS_PERIOD": True,
        },
    )


# Typeset signs, and full-width figures, as East Asian keyboards type them.
_SIGNS = str.maketrans("−–×x÷", "--**/") | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_NUMBER = re.compile(r"[.,]?\d(?:[\d.,'’ ]*[\d.,])?(?:E[+-]\d\d)?")
_LONGEST_SUM = 2_000


@dataclass(frozen=True)
class Score:
    total: int | float | None
    written: str = ""  # empty where the total says it all
    doubt: str = ""


def read_score(text: str, decimal_mark: str = "") -> Score:
    """`decimal_mark` settles a number such as 1,250, which has two readings."""
    if len(text) < 10 and text.isascii() and text.isdecimal():
        return Score(int(text))
    text = tidy(text)
    if not text:
        return Score(None)
    if re.fullmatch(r"\(\d+\)", text):
        return Score(None, text, "may be a loss, as accounts write it, so it is kept as text")
    unread = Score(None, text, "cannot be read, so it is kept as text")
    spelt = text.translate(_SIGNS).removeprefix("=")
    if len(spelt) > _LONGEST_SUM:
        return unread
    values = {}
    for number in _NUMBER.findall(spelt):
        if not (readings := _readings(number)):
            return unread
        if len(set(readings.values())) > 1 and not decimal_mark:
            return Score(
                None, text, "may have a decimal mark or one between thousands, so it is kept as text"
            )
        values[number] = f"{readings.get(decimal_mark, next(iter(readings.values()))):f}"
    plain = _NUMBER.sub(lambda found: values[found[0]], spelt).replace(" ", "")
    closed = plain.rstrip("+")
    is_one_number = re.fullmatch(r"[+-]?[\d.]+", closed)
    try:
        value = float(closed if is_one_number else exact_sum(closed))
    except (Refusal, OverflowError, ValueError):
        value = math.nan
    if not abs(value) <= limits.POINTS:
        return unread
    value = round(value, 6)
    total = int(value) if value.is_integer() else value
    if closed != plain:
        return Score(total, text, f"is an open sum, taken as {total}")
    return Score(total, "" if is_one_number else text)


def decimal_marks(text: str) -> set[str]:
    """Those with which this score can be read: two if it matters which, and none if it has no mark."""
    marks: set[str] = set()
    for number in _NUMBER.findall(text[:_LONGEST_SUM]) if "." in text or "," in text else ():
        if re.search(r"[.,]\d", number):
            marks |= _readings(number).keys()
    return marks


@lru_cache(maxsize=50_000)
def _readings(number: str) -> dict[str, Decimal]:
    """Its value by each decimal mark with which it is a well-formed number."""
    if number.isdecimal():
        return {".": Decimal(number), ",": Decimal(number)}
    from babel.numbers import get_group_symbol, parse_decimal

    locales = {",": "fr"} if " " in number else {".": "en", ",": "de"}
    locales = {".": "de_CH"} if re.search("['’]", number) else locales
    readings = {}
    for mark, locale in locales.items():
        with suppress(ArithmeticError, ValueError):
            readings[mark] = parse_decimal(re.sub("[ '’]", get_group_symbol(locale), number), locale, True)
    return readings


def read_minutes(cell: str) -> float | None:
    """'1:30' is an hour and a half. '45:00' could be either, so it is not read."""
    text = cell.lower()
    if clock := re.fullmatch(r"(0?\d|\d\d(?=:\d\d:))(?::| ?h[a-z]* ?)(\d\d?)?(?::(\d\d)| ?m[a-z]*)?", text):
        return 60 * int(clock[1]) + int(clock[2] or 0) + int(clock[3] or 0) / 60
    if re.fullmatch(r"\d[.,]\d*[1-9]\d*", text):  # as likely hours
        return None
    return read_score(re.sub(r" ?(m|mn|min[a-z]*)\.?$", "", text[:40])).total
