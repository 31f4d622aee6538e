"""Readers that the system's smart card service owns, through pyscard."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from firmware_bridge import system
from hardware.device import Connected
from hardware.driver import DeviceFault
from hardware.reader import Poll, Reader, Sighting

NO_PYSCARD = "PC/SC needs the 'pcsc' extra: in the project's folder, run pipx install --force '.[pcsc]'"
_SERVICE_CURES = {
    system.WINDOWS: "plug the reader in anew, or start 'Smart Card' in Windows' app Services",
    system.MACOS: "plug the reader in anew, or restart the Mac",
}

_GET_UID = [0xFF, 0xCA, 0x00, 0x00, 0x00]
_OK = [0x90, 0x00]
_TRIES = 4  # a tag at the edge of the field may fail at first, and a chip card never has a UID

_CONTACTLESS = re.compile(
    r"contactless|picc|nfc|rfid|\bpcd\b|\bcl\b|acr ?122|pn53|pasori|felica|scl ?\d", re.I
)
_TOKEN = re.compile(
    r"yubi|nitrokey|solokey|canokey|gnuk|fido|token|windows hello|virtual smart card|uicc", re.I
)
_SLOT = re.compile(r"\b(contact(ed)?|sam|icc|emv|alcor\w*|o2 ?micro|au95\d\d)\b", re.I)


def _connect_to_service() -> tuple[Any, int]:
    try:
        from smartcard import scard
    except ImportError:
        raise DeviceFault(NO_PYSCARD) from None
    result, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
    if result != scard.SCARD_S_SUCCESS:
        cure = _SERVICE_CURES.get(system.NAME, "install pcscd, and run 'sudo systemctl start pcscd.socket'")
        raise DeviceFault(f"the smart card service is not running: {cure}")
    return scard, context


def _readers() -> dict[str, bytes]:
    """By name, the ATR of the card that each holds. The service has it, so no card is spoken to."""
    scard, context = _connect_to_service()
    try:
        atrs = dict.fromkeys(scard.SCardListReaders(context, [])[1] or (), b"")
        for name in atrs:
            result, states = scard.SCardGetStatusChange(context, 0, [(name, scard.SCARD_STATE_UNAWARE)])
            if result == scard.SCARD_S_SUCCESS and states[0][1] & scard.SCARD_STATE_PRESENT:
                atrs[name] = bytes(states[0][2])
        return atrs
    finally:
        scard.SCardReleaseContext(context)


def pcsc_reader_names() -> list[str]:
    return list(_readers())


def why_no_tag_reader(name: str, atr: bytes) -> str | None:
    if _TOKEN.search(name):
        return "a security key"
    # The halves of a reader with both share a name such as "Dual Reader [Contactless SAM]".
    if _SLOT.search(name) and (not _CONTACTLESS.search(name) or re.search(r"\b(SAM|ICC)\b", name)):
        return "a slot for chip cards"
    # PC/SC makes up an ATR for a contactless card, which starts 3B 8n 80 01. Old ACR122Us have their own.
    if atr and "ACR122" not in name and not re.match(rb"\x3b[\x80-\x8f]\x80\x01", atr):
        return "it holds a chip card, and no tag"
    return None


class PcscReader(Reader):
    usage = "pcsc:READER"
    is_serial = False
    settle_seconds = 3.0  # the service lists a reader before it has looked for a card on it

    @classmethod
    def attached(cls) -> dict[str, str]:
        return {name: "PC/SC" for name, atr in _readers().items() if not why_no_tag_reader(name, atr)}

    @classmethod
    def passed_by(cls) -> dict[str, str]:
        return {name: why for name, atr in _readers().items() if (why := why_no_tag_reader(name, atr))}

    def connected(self) -> Connected:
        return Connected(doubtful=not _CONTACTLESS.search(self._name))

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        names, address = pcsc_reader_names(), self.device.address
        matches = [name for name in names if name == address] or [
            name for name in names if address.casefold() in name.casefold()
        ]
        if len(matches) != 1:
            how_many = "several PC/SC readers are" if matches else "no PC/SC reader is"
            raise DeviceFault(f"{how_many} called '{address}'; attached: {', '.join(names) or 'none'}")
        self._name = matches[0]
        self._scard, self._context = _connect_to_service()
        self._state = self._scard.SCARD_STATE_UNAWARE
        self._seen: list[Sighting] = []
        self._tries = 0
        try:
            yield self._poll
        finally:
            self._scard.SCardReleaseContext(self._context)

    def _poll(self) -> list[Sighting]:
        scard = self._scard
        result, states = scard.SCardGetStatusChange(self._context, 0, [(self._name, self._state)])
        if result == scard.SCARD_S_SUCCESS:
            self._follow(states[0][1] & ~scard.SCARD_STATE_CHANGED, bytes(states[0][2]))
        elif result != scard.SCARD_E_TIMEOUT:
            raise DeviceFault(f"'{self._name}' is gone: {scard.SCardGetErrorMessage(result)}")
        if self._state & (scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE):
            raise DeviceFault(f"'{self._name}' is gone: is it plugged in?")
        if self._state & scard.SCARD_STATE_PRESENT and not self._seen and self._tries < _TRIES:
            self._seen = self._read_uid()
        return self._seen

    def _follow(self, state: int, atr: bytes) -> None:
        """Our own asking marks the card as in use, which is no news of another card."""
        use = (
            self._scard.SCARD_STATE_INUSE
            | self._scard.SCARD_STATE_EXCLUSIVE
            | self._scard.SCARD_STATE_UNPOWERED
        )
        if (state ^ self._state) & ~use:
            self._seen, self._tries = [], 0
            self.overhear(atr)
        self._state = state

    def _read_uid(self) -> list[Sighting]:
        """Nothing, if the card has left in the meantime."""
        scard = self._scard
        protocols = scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1
        result, card, protocol = scard.SCardConnect(
            self._context, self._name, scard.SCARD_SHARE_SHARED, protocols
        )
        if result != scard.SCARD_S_SUCCESS:
            return []
        result, answer = scard.SCardTransmit(card, protocol, _GET_UID)
        scard.SCardDisconnect(card, scard.SCARD_LEAVE_CARD)
        self._tries += 1
        self.overhear(bytes(answer))
        read = result == scard.SCARD_S_SUCCESS and len(answer) > 2 and answer[-2:] == _OK
        return [Sighting(bytes(answer[:-2]).hex().upper())] if read else []
