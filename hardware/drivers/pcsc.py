"""Readers that the system's smart card service owns, through pyscard."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hardware.faults import DeviceFault
from hardware.reader import Poll, Reader

NO_PYSCARD = "PC/SC needs the 'pcsc' extra: in the project's folder, run pipx install --force '.[pcsc]'"
NO_SERVICE = "the PC/SC service is not running: on Linux, install and start pcscd"

_GET_UID = [0xFF, 0xCA, 0x00, 0x00, 0x00]
_OK = [0x90, 0x00]


def _connect_to_service() -> tuple[Any, int]:
    try:
        from smartcard import scard
    except ImportError:
        raise DeviceFault(NO_PYSCARD) from None
    result, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
    if result != scard.SCARD_S_SUCCESS:
        raise DeviceFault(NO_SERVICE)
    return scard, context


class PcscReader(Reader):
    usage = "pcsc:READER"
    is_serial = False
    settle_seconds = 3.0  # the service lists a reader before it has looked for a card on it

    @classmethod
    def attached(cls) -> dict[str, str]:
        scard, context = _connect_to_service()
        try:
            return dict.fromkeys(scard.SCardListReaders(context, [])[1] or (), "PC/SC")
        finally:
            scard.SCardReleaseContext(context)

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        names, address = self.attached(), self.device.address
        matches = [name for name in names if name == address] or [
            name for name in names if address.casefold() in name.casefold()
        ]
        if len(matches) != 1:
            how_many = "several PC/SC readers are" if matches else "no PC/SC reader is"
            raise DeviceFault(f"{how_many} called '{address}'; attached: {', '.join(names) or 'none'}")
        self._name = matches[0]
        self._scard, self._context = _connect_to_service()
        self._state = self._scard.SCARD_STATE_UNAWARE
        self._uids: list[str] = []
        try:
            yield self._poll
        finally:
            self._scard.SCardReleaseContext(self._context)

    def _poll(self) -> list[str]:
        scard = self._scard
        result, states = scard.SCardGetStatusChange(self._context, 0, [(self._name, self._state)])
        if result == scard.SCARD_S_SUCCESS:
            self._state, self._uids = states[0][1] & ~scard.SCARD_STATE_CHANGED, []
        elif result != scard.SCARD_E_TIMEOUT:
            raise DeviceFault(f"'{self._name}' is gone: {scard.SCardGetErrorMessage(result)}")
        if self._state & (scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE):
            raise DeviceFault(f"'{self._name}' is gone: is it plugged in?")
        if self._state & scard.SCARD_STATE_PRESENT and not self._uids:
            self._uids = self._read_uid()
        return self._uids

    def _read_uid(self) -> list[str]:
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
        read = result == scard.SCARD_S_SUCCESS and len(answer) > 2 and answer[-2:] == _OK
        return [bytes(answer[:-2]).hex().upper()] if read else []
