"""Which of nfcpy's USB readers are attached. A reader is known by its port, which survives a replug."""

from dataclasses import dataclass

from hardware.faults import DeviceFault

NO_LIBUSB = "libusb is not installed: 'companion doctor' names the cure"
_MODELS = {
    "acr122": "ACR122U",
    "rcs380": "Sony RC-S380",
    "rcs956": "Sony RC-S330",
    "pn533": "PN533 or SCL3711",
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
        raise DeviceFault(NO_LIBUSB) from None
    except usb1.USBError:
        return []  # a machine with no USB at all
