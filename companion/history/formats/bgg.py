"""BoardGameGeek's plays XML: one page, or many joined into one file."""

import re
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from companion.history.formats.arrivals import Batch, Draft, Drafts, arrivals
from companion.history.formats.cells import read_score
from scoring import limits
from scoring.text import Refusal

KIND = "BoardGameGeek"
_DECLARATION = re.compile(r"<\?xml\s[^<>]*\?>")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")  # XML has no such characters, but comments do


def read_bgg(text: str) -> Batch:
    root = _parse(text)
    _check_nesting(root)
    if root.find(".//plays") is None and root.find(".//play") is None:
        raise Refusal("unknown-file", "this XML has no <plays>, so it is not BoardGameGeek's list of plays")
    drafts = Drafts()
    for play in root.iter("play"):
        drafts.add(_draft(play), int(_number(play, "quantity")))
    return Batch(KIND, list(arrivals(drafts.all, KIND)), _missing_pages(root))


def _missing_pages(root: Element) -> list[str]:
    """Each page says how many entries all of its user's pages have."""
    totals = {page.get("username"): _number(page, "total") for page in root.iter("plays")}
    total, found = int(sum(totals.values())), len({play.get("id") or play for play in root.iter("play")})
    if total <= found:
        return []
    return [f"It has {found:,} of the {total:,} plays that BoardGameGeek lists: import the other pages too."]


def _parse(text: str) -> Element:
    """The pages become children of one root, on their own lines."""
    if "<!ENTITY" in text or re.search(r"<!DOCTYPE(?! html)", text):
        raise Refusal(
            "malformed", "this XML declares a document type or entities, which no list of plays does"
        )
    if "<play" not in text:
        return Element("pages")
    if text.count("<") > limits.CONTAINERS or text.count("=") > limits.ITEMS:
        most = f"{limits.CONTAINERS:,} tags and {limits.ITEMS:,} attributes"
        raise Refusal("limit", f"an XML file can have {most} at most")
    try:
        pages = _FORBIDDEN.sub("", _DECLARATION.sub("", text))
        return fromstring(f"<pages>{pages}</pages>", forbid_dtd=True)
    except ParseError as error:
        message = f"this XML is cut short or broken: {ErrorString(error.code)}"
        raise Refusal("malformed", message, error.position[0]) from None
    except DefusedXmlException:
        raise Refusal("malformed", "this XML declares entities, which no list of plays does") from None


def _check_nesting(root: Element) -> None:
    level = [root]
    for _ in range(limits.NESTING + 1):
        level = [child for element in level for child in element]
    if level:
        raise Refusal("limit", f"an XML file can be nested {limits.NESTING} deep at most")


def _draft(play: Element) -> Draft:
    item, play_id = play.find("item"), play.get("id", "").strip()
    draft = Draft(
        "" if item is None else item.get("name", ""),
        play.get("date", ""),
        play_id and f"bgg-{play_id}",
        minutes=_number(play, "length"),
        location=play.get("location", ""),
        comment=play.findtext("comments", ""),
        finished=not _number(play, "incomplete"),
        counted=not _number(play, "nowinstats"),
    )
    for player in play.iterfind("players/player"):
        name = player.get("name", "").strip() or player.get("username", "")
        draft.seat(name, player.get("score", ""), bool(_number(player, "win")))
    return draft


def _number(element: Element, key: str) -> float:
    return read_score(element.get(key, "")).total or 0
