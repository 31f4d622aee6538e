"""nfcpy's USB readers. A reader is known by its port, which survives a replug."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from firmware_bridge import system
from hardware.driver import SEE_DOCTOR, DeviceFault
from hardware.drivers.pcsc import pcsc_reader_names
from hardware.reader import Poll, Reader, Sighting

_LIBUSB_CURES = {
    system.MACOS: "run 'brew install libusb', or name the reader as pcsc:READER",
    system.WINDOWS: "name the reader as pcsc:READER instead",
}
_REFUSALS = {errno.EACCES: "no permission to open", errno.EBUSY: "another program is using"}
_MODELS = {
    "acr122": "ACR122U",
    "rcs380": "Sony RC-S380",
    "rcs956": "Sony RC-S330",
    "pn533": "PN533 or SCL3711",
}
# What PC/SC calls them.
_PCSC_NAMES = {
    _MODELS["acr122"]: "acr ?122",
    _MODELS["rcs380"]: "sony|pasori",
    _MODELS["rcs956"]: "sony|pasori",
    _MODELS["pn533"]: "pn533|scl ?3711",
}


@dataclass(frozen=True)
class UsbPlace:
    port: str
    bus: int
    address: int
    model: str


def usb_reader_ids() -> dict[tuple[int, int], str]:
    """Model names by vendor and product id."""
    from nfc.clf.device import usb_device_map

    return {ids: _MODELS.get(driver, driver.upper()) for ids, driver in usb_device_map.items()}


def attached_usb_readers() -> list[UsbPlace]:
    import usb1

    models = usb_reader_ids()
    try:
        with usb1.USBContext() as context:
            return [
                UsbPlace(
                    f"{device.getBusNumber()}-{'.'.join(map(str, device.getPortNumberList()))}",
                    device.getBusNumber(),
                    device.getDeviceAddress(),
                    models[ids],
                )
                for device in context.getDeviceList(skip_on_error=True)
                if (ids := (device.getVendorID(), device.getProductID())) in models
            ]
    except OSError:
        cure = _LIBUSB_CURES.get(system.NAME, "on Debian or Ubuntu, run 'sudo apt install libusb-1.0-0'")
        raise DeviceFault(f"libusb is not installed: {cure}") from None
    except usb1.USBError:
        return []  # a machine with no USB at all


def readers_outside_pcsc() -> list[UsbPlace]:
    """One that PC/SC serves would be listed twice, and fail here."""
    try:
        readers = attached_usb_readers()
    except DeviceFault:
        if system.prefers_pcsc():
            return []
        raise
    served = ""
    with suppress(DeviceFault):
        served = "\n".join(pcsc_reader_names()) if readers else ""
    return [r for r in readers if not re.search(_PCSC_NAMES.get(r.model, r.model), served, re.IGNORECASE)]


class UsbReader(Reader):
    usage = "usb:1-2.3"
    address_pattern = r"[0-9]{1,3}-[0-9]{1,3}(\.[0-9]{1,3})*"
    is_serial = False

    @classmethod
    def attached(cls) -> dict[str, str]:
        # macOS and Windows have a driver of their own for the ACR122U, and never let go of it.
        kept = _MODELS["acr122"] if system.prefers_pcsc() else None
        return {reader.port: reader.model for reader in readers_outside_pcsc() if reader.model != kept}

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        import nfc.clf

        def poll() -> list[Sighting]:
            target = frontend.sense(nfc.clf.RemoteTarget("106A"))
            if not target or not target.sdd_res:
                return []
            self.overhear(bytes(target.sens_res + target.sel_res + target.sdd_res))
            return [Sighting(target.sdd_res.hex().upper())]

        found = next((usb for usb in attached_usb_readers() if usb.port == self.device.address), None)
        if found is None:
            raise DeviceFault(f"no reader is plugged into USB port {self.device.address}")
        # With the bus address spelt out, nfcpy raises EACCES and EBUSY instead of hiding them.
        try:
            frontend = nfc.clf.ContactlessFrontend(f"usb:{found.bus:03}:{found.address:03}")
        except OSError as fault:
            if refusal := _REFUSALS.get(fault.errno or 0):
                raise DeviceFault(f"{refusal} the reader at {self.device}{SEE_DOCTOR}") from None
            raise
        try:
            yield poll
        finally:
            # Not the frontend's close(): its PowerDown leaves an ACR122U dead until it is replugged.
            with suppress(Exception):
                frontend.device.chipset.transport.close()
