"""A stretch of network on loopback, which can be slow, or swallow everything without a word."""

import queue
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """`url` leads where the given one does. `received` counts the bytes that came back."""

    def __init__(self, url, delay=0.0):
        self._target, self._delay = urlsplit(url).port, delay
        self._server = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._target}/", f":{self._server.getsockname()[1]}/")
        self.received, self.stalls_sockets = 0, False
        self._ends, self._dead = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def kill_silently(self):
        """The connections that are open carry nothing more, and do not close."""
        self._dead.update(self._ends)

    def _accept(self):
        with suppress(OSError):
            while near := self._server.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._target))
                except ConnectionRefusedError:
                    near.close()
                    continue
                self._ends += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    waiting = queue.SimpleQueue()
                    threading.Thread(
                        target=self._read, args=(source, waiting, source is far), daemon=True
                    ).start()
                    threading.Thread(target=self._write, args=(sink, waiting), daemon=True).start()

    def _read(self, source, waiting, coming_back):
        with suppress(OSError):
            while data := source.recv(65536):
                if coming_back:
                    self.received += len(data)
                if not (self.stalls_sockets and b"upgrade: websocket" in data.lower()):
                    waiting.put((time.perf_counter() + self._delay, data))
        waiting.put(None)

    def _write(self, sink, waiting):
        with suppress(OSError):
            while item := waiting.get():
                time.sleep(max(0.0, item[0] - time.perf_counter()))
                if sink not in self._dead:
                    sink.sendall(item[1])
            if sink not in self._dead:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self._server, *self._ends):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
