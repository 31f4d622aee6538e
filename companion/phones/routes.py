"""What the server answers: the page's files, and its line to the room, by WebSocket or by plain requests."""

import asyncio
import gzip
import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from time import perf_counter

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from companion.phones import limits
from companion.phones.gate import Gate
from companion.phones.messages import reply_to
from companion.phones.room import Room
from companion.phones.roster import phone_id
from companion.phones.visitor import Visitor
from scoring.text import Refusal, printable

_TYPES = {
    "mp4": "video/mp4",
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src blob:; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@dataclass(frozen=True)
class _File:
    plain: bytes
    packed: bytes
    content_type: str
    tag: str


def _page_files() -> dict[str, _File]:
    """Read once, so that no request ever names a path."""
    found = {}
    for file in files(__package__).joinpath("page").iterdir():
        if content_type := _TYPES.get(file.name.rpartition(".")[2]):
            data = file.read_bytes()
            tag = f'"{hashlib.sha256(data).hexdigest()[:16]}"'
            found[file.name] = _File(data, gzip.compress(data), content_type, tag)
    return found


class Routes:
    def __init__(self, gate: Gate, room: Room) -> None:
        self._gate, self._room, self._files = gate, room, _page_files()
        self._openings = limits.Allowances(limits.OPENINGS)
        self._polled: dict[str, Visitor] = {}

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/{code}", self._to_page)
        app.router.add_get("/{code}/socket", self._socket)
        app.router.add_post("/{code}/line", self._open_line)
        app.router.add_get("/{code}/line/{line}", self._poll, allow_head=False)
        app.router.add_post("/{code}/line/{line}", self._post)
        app.router.add_post("/{code}/photo", self._photo)
        app.router.add_get("/{code}/face/{face}", self._face)
        app.router.add_get("/{code}/{name:[^/]*}", self._file)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        await self._gate.admit(request)
        return await handler(request)

    async def _to_page(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{request.match_info['code']}/")

    async def _file(self, request: web.Request) -> web.Response:
        first = "screen.html" if self._gate.is_screen(request) else "index.html"
        if (file := self._files.get(request.match_info["name"] or first)) is None:
            raise web.HTTPNotFound
        headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == file.tag:
            return web.Response(status=304, headers=headers)
        body = file.plain
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = file.packed, "gzip"
        return web.Response(body=body, headers=headers, content_type=file.content_type, charset="utf-8")

    async def _photo(self, request: web.Request) -> web.Response:
        if self._gate.is_screen(request):
            raise web.HTTPForbidden(text="The big screen only watches.")
        phone = phone_id(printable(request.headers.get("X-Phone", "")))
        try:
            if (link := self._room.link) is None or not (link.seats_of(phone) or link.chair_of(phone)):
                raise Refusal("not-allowed", "Only a phone with a seat can send a photograph")
            return web.json_response(text=await link.photos.read(request, phone))
        except Refusal as refusal:
            return web.json_response(text=reply_to("", refusal))

    async def _face(self, request: web.Request) -> web.Response:
        link = self._room.link
        if not (picture := link and link.photos.pictures.get(request.match_info["face"])):
            raise web.HTTPNotFound
        return web.Response(
            body=picture, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"}
        )

    def _enter(self, request: web.Request) -> Visitor:
        if not self._openings.spend(request.remote or "", perf_counter()):
            raise web.HTTPTooManyRequests(text="Too many connections. Wait a moment.")
        try:
            return self._room.enter(self._gate.is_screen(request), request.remote or "")
        except Refusal as refusal:
            raise web.HTTPServiceUnavailable(text=refusal.message) from None

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        # Uncompressed, so that no message's size says more than its own text.
        socket = web.WebSocketResponse(max_msg_size=limits.MESSAGE_BYTES, compress=False, timeout=1)
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="This is for a WebSocket.")
        visitor = self._enter(request)
        try:
            await socket.prepare(request)
            await self._converse(request, socket, visitor)
        finally:
            self._room.leave(visitor)
        return socket

    async def _converse(self, request: web.Request, socket: web.WebSocketResponse, visitor: Visitor) -> None:
        writer = asyncio.create_task(_write(request, socket, visitor))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT or visitor.closed:
                    break
                self._room.hear(visitor, frame.data)
                await asyncio.sleep(0)  # a full buffer must not keep the loop from other pages
        finally:
            self._room.leave(visitor)
            await writer

    async def _open_line(self, request: web.Request) -> web.Response:
        self._polled = {line: visitor for line, visitor in self._polled.items() if not visitor.closed}
        self._polled[line := secrets.token_hex(16)] = self._enter(request)
        return web.Response(text=line)

    def _line(self, request: web.Request) -> Visitor:
        if (visitor := self._polled.get(request.match_info["line"])) is None:
            raise web.HTTPGone
        return visitor

    async def _poll(self, request: web.Request) -> web.Response:
        if (batch := await self._line(request).next_batch()) is None:
            raise web.HTTPGone
        return web.Response(text=batch, content_type="application/json")

    async def _post(self, request: web.Request) -> web.Response:
        visitor = self._line(request)
        try:
            async with asyncio.timeout(limits.SILENCE):
                data = await request.read()
        except TimeoutError:
            raise web.HTTPRequestTimeout from None
        if visitor.closed:
            raise web.HTTPGone
        self._room.hear(visitor, data)
        return web.Response(status=204)


async def _write(request: web.Request, socket: web.WebSocketResponse, visitor: Visitor) -> None:
    try:
        with suppress(ConnectionError, TimeoutError):
            while batch := await visitor.next_batch():
                async with asyncio.timeout(limits.SILENCE):
                    await socket.send_str(batch)
            async with asyncio.timeout(1):
                await socket.close()
    finally:
        if request.transport:
            request.transport.abort()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count the page's own WebSocket as 'self'.
    own_socket = f" ws://{request.host}" if response.status < 400 else ""
    response.headers["Content-Security-Policy"] = _POLICY.format(socket=own_socket)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Server"] = "Table Companion"
    response.headers.setdefault("Cache-Control", "no-store")
