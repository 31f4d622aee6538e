"""The table's snapshots, events and replies, as the page reads them. page/types.js has the shapes."""

from collections.abc import Mapping, Sequence
from time import perf_counter

from pydantic_core import to_json

from companion.looks import SEATS, SHADES
from companion.table import events, phrases
from companion.table.events import Snapshot
from companion.table.requests import Accepted, Reply
from scoring.pad import Pad
from scoring.refusal import Refusal

Parts = Mapping[str, str]  # each a JSON text, and sent only when it has changed
_ROUNDS_SENT = 100
_PLOT_POINTS = 200


def encode(value: object) -> str:
    return to_json(value).decode()


def welcome() -> str:
    return encode({"type": "welcome", "looks": SEATS, "shades": SHADES, "now": perf_counter()})


def table_parts(shown: Snapshot) -> Parts:
    parts = {
        "game": shown.game,
        "scene": shown.scene,
        "blocks": shown.view.blocks,
        "offers": shown.view.offers,
        "pad": _pad(shown.pad),
        "seats": [
            {"name": seat.name, "barred": seat.barred, "phone": seat.phone and seat.phone.state}
            for seat in shown.seats
        ],
        "race": {
            "armed": shown.armed,
            "guarded": shown.guarded,
            "asking": shown.asking,
            "verdict": _verdict(shown),
            "passed_from": shown.passed_from,
            "press_takes": shown.press_takes,
        },
        "countdown": shown.countdown_ends,
        "photo_subject": shown.photo_subject,
        "unsaved": shown.unsaved is not None,
        "progress": _thinned(shown.progress),
    }
    return {name: encode(part) for name, part in parts.items()}


def news(batch: Sequence[events.Event]) -> str | None:
    """What has just happened. A warning may name the owner's files, so it stays on the dashboard."""
    text, ruled = None, False
    for event in batch:
        match event:
            case events.Ruled():
                ruled = True
            case events.Moved(said=said):
                text = said or text or ""
            case events.Noted(note, warning=False):
                text = note
    return (
        None if text is None and not ruled else encode({"type": "news", "text": text or "", "ruled": ruled})
    )


def refusal_news(refusal: Refusal) -> str:
    return encode({"type": "news", "text": _sentence(refusal), "ruled": False})


def _sentence(refusal: Refusal) -> str:
    return refusal.message[:1].upper() + refusal.message[1:]


def reply_to(question: str, reply: Reply) -> str:
    answer: dict[str, object]
    if isinstance(reply, Refusal):
        answer = {"refusal": {"code": reply.code, "message": _sentence(reply)}}
    elif isinstance(reply, Accepted):
        answer = {"next": reply.then}
    else:
        answer = {"field": reply}
    return encode({"type": "reply", "id": question, **answer})


def _thinned(progress: Sequence[object]) -> Sequence[object]:
    """Counted from the end, so that the plot always ends at the totals."""
    step = 1 + len(progress) // _PLOT_POINTS
    return progress[::-step][::-1]


def _pad(pad: Pad) -> dict[str, object]:
    rounds = list(pad.rounds().items())[-_ROUNDS_SENT:]
    return {
        "totals": pad.totals,
        "finished": pad.finished,
        "winners": pad.winning_seats,
        "result": pad.result,
        "warnings": pad.warnings[-_ROUNDS_SENT:],
        "rounds": [{"number": number, "lines": lines} for number, lines in rounds],
    }


def _verdict(shown: Snapshot) -> dict[str, object] | None:
    if (verdict := shown.verdict) is None:
        return None
    return {
        "first": verdict.first,
        "certain": verdict.certain,
        "margin": phrases.margin(shown.names, verdict),
        "order": [{"seat": each.seat, "behind_ms": round(each.behind * 1000)} for each in verdict.order],
    }
