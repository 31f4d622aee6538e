"""BoardGameGeek's plays XML: one page, or many joined into one file."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from companion.imports.batch import MOST_PLAYS, Batch
from companion.imports.draft import Draft, arrivals
from companion.imports.scores import read_score
from scoring.refusal import Refusal

KIND = "BoardGameGeek"
_MOST_QUANTITY = 1_000
_DECLARATION = re.compile(r"<\?xml\s[^<>]*\?>")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")  # XML has no such characters, but comments do


def read_bgg(text: str) -> Batch:
    root = _parse(text)
    if root.find(".//plays") is None and root.find(".//play") is None:
        raise Refusal("unknown-file", "this XML has no <plays>, so it is not BoardGameGeek's list of plays")
    batch, drafts = Batch(KIND), []
    for play in root.iter("play"):
        draft, quantity = _draft(play), int(_number(play, "quantity"))
        if quantity > _MOST_QUANTITY:
            draft.doubts.append(f"its quantity of {quantity:,} is taken as {_MOST_QUANTITY:,}")
        drafts.append(draft)
        for number in range(2, min(quantity, _MOST_QUANTITY) + 1):
            drafts.append(replace(draft, id=draft.id and f"{draft.id}-{number}", doubts=[]))
        if len(drafts) > MOST_PLAYS:
            break  # the batch refuses them
    for arrival in arrivals(drafts, KIND):
        batch.add(arrival)
    return batch


def _parse(text: str) -> Element:
    """The pages become children of one root, on their own lines."""
    if "<!ENTITY" in text or re.search(r"<!DOCTYPE(?! html)", text):
        raise Refusal(
            "malformed", "this XML declares a document type or entities, which no list of plays does"
        )
    if "<play" not in text:
        return Element("pages")
    try:
        pages = _FORBIDDEN.sub("", _DECLARATION.sub("", text))
        return fromstring(f"<pages>{pages}</pages>", forbid_dtd=True)
    except ParseError as error:
        message = f"this XML is cut short or broken: {ErrorString(error.code)}"
        raise Refusal("malformed", message, error.position[0]) from None
    except DefusedXmlException:
        raise Refusal("malformed", "this XML declares entities, which no list of plays does") from None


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
