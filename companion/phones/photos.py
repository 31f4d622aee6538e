"""A phone's photographs: reading one, and the questions that follow. Answers go to that phone alone."""

import asyncio
import secrets
from dataclasses import asdict

from aiohttp import web

from companion.camera import need_camera
from companion.camera.photo import Photo
from companion.phones import limits, messages
from companion.phones.messages import Parts, encode, reply_to, reply_with
from companion.table.camera import TableCamera
from scoring.actions import Answers, Unanswered
from scoring.cards import Card
from scoring.text import Refusal

_RENAME, _FORGET = "Give it another name", "Forget it"


class PhonePhotos:
    """Of one match. The latest photographs stay in memory, since an answer may teach from one."""

    def __init__(self, camera: TableCamera) -> None:
        self._camera = camera
        self._sending: set[str] = set()
        self._kept: dict[tuple[str, str], Photo] = {}
        self.pictures: dict[str, bytes] = {}  # of the faces that may be shown, by id
        self.parts: Parts = {}

    async def look_at_faces(self) -> None:
        camera = self._camera
        if not camera.box.census:
            return
        try:
            faces = await asyncio.to_thread(lambda: camera.shown_faces)
            need_camera()
        except Refusal as refusal:
            problem = encode(_for_a_phone(refusal).message)
            self.parts = {"taught": "[]", "next": "[]", "varied": "[]", "problem": problem}
            return
        known = faces.in_box(camera.box)
        self.pictures = {face.id: face.picture for face, _ in known}
        varied = [kind for kind in camera.box.census if camera.box.questions(kind, ())]
        parts = {
            "taught": [
                {"id": face.id, "name": card.face, "kind": camera.box.kind(card)} for face, card in known
            ],
            "next": [kind for kind in faces.untaught(camera.box) if kind not in varied],
            "varied": varied,
            "problem": "",
        }
        self.parts = {name: encode(part) for name, part in parts.items()}

    async def read(self, request: web.Request, phone: str) -> str:
        """One at a time from each phone."""
        if phone in self._sending:
            raise Refusal("busy", "The last photograph is still being read")
        self._sending.add(phone)
        try:
            reading = self._camera.lay_out if "lesson" in request.query else self._camera.read
            photo = await asyncio.to_thread(reading, await _receive(request))
        except Refusal as refusal:
            raise _for_a_phone(refusal) from None
        finally:
            self._sending.discard(phone)
        return encode({"photo": self._keep(phone, photo)})

    async def answer(self, phone: str, question: messages.AboutFaces) -> str:
        try:
            answer = await asyncio.to_thread(self._answer, phone, question, Answers(question.answers))
        except Unanswered as unanswered:
            return reply_to(question.id, unanswered.field)
        except Refusal as refusal:
            raise _for_a_phone(refusal) from None
        await self.look_at_faces()
        if isinstance(answer, Photo):
            return reply_with(question.id, photo=self._keep(phone, answer))
        return reply_with(question.id, card=answer and _described(answer))

    def _answer(self, phone: str, question: messages.AboutFaces, ask: Answers) -> Photo | Card | None:
        camera = self._camera
        match question:
            case messages.NameFace(photo=photo, index=index):
                return camera.answer(self._photo(phone, photo), index, ask)
            case messages.DropPhoto(photo=photo):
                if dropped := self._kept.get((phone, photo)):
                    camera.unlearn(dropped.cards)
                return None
            case messages.TeachInOrder(photo=photo, kinds=kinds):
                return camera.teach(
                    self._photo(phone, photo), [camera.box.read(Card(kind)) for kind in kinds]
                )
            case messages.ChangeFace(face=face):
                if face not in self.pictures:
                    raise Refusal("stale", "That picture is forgotten already")
                if ask.word("What about this picture?", (_RENAME, _FORGET)) == _FORGET:
                    ask.confirm("Forget this picture?", _FORGET)
                    camera.change(lambda stored: stored.without([face]))
                    return None
                card = camera.describe(ask.word("Which card is this?", camera.box.census), ask)
                camera.change(lambda stored: stored.renaming([face], card))
                return card
        return camera.describe(ask.word("Which card was missed?", camera.box.census), ask)

    def _photo(self, phone: str, key: str) -> Photo:
        if (photo := self._kept.get((phone, key))) is None:
            raise Refusal("stale", "The table no longer has that photograph: take it again")
        return photo

    def _keep(self, phone: str, photo: Photo) -> dict[str, object]:
        """Each answer gives it a new key, so that an index always means the card that was shown."""
        self._kept = {key: each for key, each in self._kept.items() if each.data is not photo.data}
        self._kept[phone, key := secrets.token_hex(8)] = photo
        self._kept = dict(list(self._kept.items())[-limits.PHOTOS_KEPT :])
        return {
            "key": key,
            "remark": photo.remark,
            "needs_counting": photo.needs_counting,
            "found": [
                {
                    **asdict(each.sticker),
                    "corners": each.sighting.corners,
                    "around": each.sighting.card_corners,
                }
                for each in photo.found
            ],
            "cards": [
                {"corners": each.corners, "state": each.state, "card": each.card and _described(each.card)}
                for each in photo.cards
            ],
        }


def _described(card: Card) -> dict[str, object]:
    return {"face": card.face, "details": card.details}


def _for_a_phone(refusal: Refusal) -> Refusal:
    """Those about a file name the owner's folders."""
    if refusal.code in ("file", "malformed", "newer-format", "not-text"):
        return Refusal(
            refusal.code, "The taught faces cannot be read or stored. 'companion deck faces' says why"
        )
    return refusal


async def _receive(request: web.Request) -> bytes:
    too_large = Refusal("limit", f"A phone can send {limits.PHOTO_BYTES:,} bytes at most")
    if (request.content_length or 0) > limits.PHOTO_BYTES:
        raise too_large
    data = bytearray()
    try:
        async with asyncio.timeout(limits.PHOTO_SECONDS):
            async for chunk in request.content.iter_any():
                data += chunk
                if len(data) > limits.PHOTO_BYTES:
                    raise too_large
    except (TimeoutError, ConnectionError):
        raise Refusal("bad-photo", "The photograph did not arrive whole: take it again") from None
    return bytes(data)
