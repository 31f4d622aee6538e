"""Which sound and which words a batch of the table's events calls for."""

from collections.abc import Sequence
from enum import Enum

from companion.table import events


class Sound(Enum):
    """Each is a run of notes in hertz. The earlier one wins when a batch calls for several."""

    VERDICT = (784, 1175, 1175)
    REFUSAL = (220, 165)
    PRESS = (660,)
    TAP = (1320,)


def sound_for(batch: Sequence[events.Event]) -> Sound | None:
    wanted = set()
    for event in batch:
        match event:
            case events.Ruled():
                wanted.add(Sound.VERDICT)
            case events.Refused():
                wanted.add(Sound.REFUSAL)
            case events.Touched(kind="press" | "tap" as kind):
                wanted.add(Sound[kind.upper()])
    return next((sound for sound in Sound if sound in wanted), None)


def words_for(batch: Sequence[events.Event], before: events.Snapshot | None, after: events.Snapshot) -> str:
    sentences = []
    for event in batch:
        match event:
            case events.Ruled(verdict) if call := after.scene.call:
                close = "Photo finish. " if len(verdict.contenders) > 1 else ""
                sentences.append(f"{close}{call.word.capitalize()}! {after.seats[call.seat].name}.")
            case events.Moved(said=said):
                sentences.append(said)
            case events.Refused(refusal):
                sentences.append(f"{refusal.message}.")
    if before is None or before.scene.prompt != after.scene.prompt:
        sentences.append(after.scene.prompt)
        if after.pad.finished:
            sentences += [f"{player.name}, {player.total}." for player in after.pad.players]
    return " ".join(filter(None, sentences))
