"""The socket to the game. Nothing here ever waits, since it runs on Blender's only thread."""

import json
import socket
import struct
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from ..export.gltf import json_bytes
from ..schema import Json

PROTOCOL = 1
MAX_JSON_BYTES = 64 << 20
MAX_BINARY_BYTES = 256 << 20

_HEADER = struct.Struct("<II")
_MAX_NOTICE_BYTES = 8 << 20
# A game that is loading a level answers only when that is done.
_GREETING_SECONDS = 60
# These bound the work of one poll, however much the peer sends.
_MAX_BYTES_PER_POLL = 1 << 20
_MAX_NOTICES_PER_POLL = 100
_MAX_UNSENT = 1000


class LinkError(Exception):
    """The connection is over."""


@dataclass(frozen=True)
class Address:
    port: int
    token: str
    answer: str

    @staticmethod
    def of(project: Path) -> "Address | None":
        """Where the project's game listens, or did."""
        file = project / ".moonlet" / "local" / "link.json"
        try:
            raw = json.loads(file.read_bytes()) if file.is_file() and file.stat().st_size < 4096 else {}
            return Address(int(raw["port"]), str(raw["token"]), str(raw["answer"]))
        except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
            return None


class Connection:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.is_welcome = False
        self._deadline = time.monotonic() + _GREETING_SECONDS
        self._unsent: deque[memoryview] = deque()
        self._received = bytearray()
        self._socket = socket.socket()
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._socket.setblocking(False)
            self._socket.connect_ex(("127.0.0.1", address.port))
        except (OSError, OverflowError) as error:
            self.close()
            raise LinkError(str(error)) from error
        self.send({"type": "hello", "protocol": PROTOCOL, "token": address.token})

    def close(self) -> None:
        self._socket.close()

    @property
    def is_idle(self) -> bool:
        return not self._unsent

    def send(self, message: Json, binary: bytes = b"") -> bool:
        """Gives False for one that is too large. A failure shows in the next `poll`."""
        text = json_bytes(message)
        if len(text) > MAX_JSON_BYTES or len(binary) > MAX_BINARY_BYTES:
            return False
        self._unsent.append(memoryview(_HEADER.pack(len(text), len(binary)) + text + binary))
        self._flush()
        return True

    def poll(self) -> list[Json]:
        """Sends what it can, and gives the notices that have come since the greeting."""
        self._flush()
        is_open = self._receive()
        notices: list[Json] = []
        while len(notices) < _MAX_NOTICES_PER_POLL and (notice := self._next_notice()):
            if notice["type"] == "goodbye":
                raise LinkError(str(notice.get("reason")))
            if self.is_welcome:
                notices.append(notice)
            elif notice["type"] == "welcome" and notice.get("answer") == self.address.answer:
                self.is_welcome = True
            else:
                raise LinkError("what answered is not the game")
        if not is_open and not notices:
            raise LinkError("")
        if len(self._unsent) > _MAX_UNSENT or (not self.is_welcome and time.monotonic() > self._deadline):
            raise LinkError("the game does not answer")
        return notices

    def _flush(self) -> None:
        try:
            while self._unsent:
                self._unsent[0] = self._unsent[0][self._socket.send(self._unsent[0]) :]
                if not self._unsent[0]:
                    self._unsent.popleft()
        except OSError:
            # It is full or still connecting, or else reading is about to fail too.
            pass

    def _receive(self) -> bool:
        """Gives whether the connection is open."""
        if len(self._received) > _MAX_NOTICE_BYTES + _HEADER.size:
            return True
        try:
            data = self._socket.recv(_MAX_BYTES_PER_POLL)
        except ConnectionError:
            return False
        except OSError:
            return True
        self._received += data
        return bool(data)

    def _next_notice(self) -> Json | None:
        if len(self._received) < _HEADER.size:
            return None
        text_length, binary_length = _HEADER.unpack_from(self._received)
        if text_length + binary_length > _MAX_NOTICE_BYTES:
            raise LinkError("the game sent a message that is over the size limit")
        if len(self._received) < (end := _HEADER.size + text_length + binary_length):
            return None
        try:
            notice = json.loads(self._received[_HEADER.size : _HEADER.size + text_length])
        except (ValueError, RecursionError):
            notice = None
        del self._received[:end]
        if not isinstance(notice, dict) or not isinstance(notice.get("type"), str):
            raise LinkError("the game sent something that is no message")
        return notice
