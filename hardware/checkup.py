"""What in the system keeps devices from working, and the cure for each. It only looks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from firmware_bridge import system
from hardware.discovery import SerialPort
from hardware.drivers.usb import UsbPlace, usb_reader_ids

UDEV_FILE = "/etc/udev/rules.d/93-table-companion.rules"
_INSTALL_RULE = (
    f"run 'companion doctor --udev | sudo tee {UDEV_FILE}', then 'sudo udevadm control --reload', and replug"
)
# Arduino (two ids), SparkFun and Raspberry Pi; then the CH340, CP210x and FT232 adapters.
_BOARD_VENDORS = (0x2341, 0x2A03, 0x1B4F, 0x2E8A)
_CH340 = (0x1A86, 0x7523)
_ADAPTERS = (_CH340, (0x10C4, 0xEA60), (0x0403, 0x6001))


@dataclass(frozen=True)
class Finding:
    fault: str
    cure: str


def udev_rules() -> str:
    access = 'GROUP="plugdev", MODE="0660"'
    matches = [f'ATTRS{{idVendor}}=="{vendor:04x}"' for vendor in _BOARD_VENDORS]
    matches += map(_match, _ADAPTERS)
    return "\n".join(
        [
            f"# Save as {UDEV_FILE}. The number must be 93 or higher.",
            "# USB readers, for members of plugdev:",
            *(f'SUBSYSTEM=="usb", {_match(ids)}, {access}' for ids in usb_reader_ids()),
            "# Boards and serial adapters are no modems:",
            *(f'{match}, ENV{{ID_MM_DEVICE_IGNORE}}="1"' for match in matches),
        ]
    )


def _match(ids: tuple[int, int]) -> str:
    return f'ATTRS{{idVendor}}=="{ids[0]:04x}", ATTRS{{idProduct}}=="{ids[1]:04x}"'


def findings(
    ports: Sequence[SerialPort], readers: Sequence[UsbPlace], root: Path = Path("/")
) -> Iterator[Finding]:
    """`readers` are those that PC/SC does not serve. /proc, /sys, /dev and /etc are under `root`."""
    if not system.has_udev():
        for reader in readers:
            yield Finding(
                f"PC/SC, to which this system gives USB readers, does not list the {reader.model}",
                "unless it works as it is, install the 'pcsc' extra and its maker's driver",
            )
        return
    running = _running(root)
    for reader in readers:
        if system.port_is_denied(f"{root}/dev/bus/usb/{reader.bus:03}/{reader.address:03}"):
            yield Finding(
                f"No permission to open the reader at usb:{reader.port}",
                f"be in the group plugdev, {_INSTALL_RULE}",
            )
    for module in ("pn533_usb", "port100"):
        if readers and (root / "sys/module" / module).exists():
            yield Finding(
                f"The kernel's NFC module {module} holds USB readers",
                f"run 'sudo modprobe -r {module}', and put 'blacklist {module}' in /etc/modprobe.d/nfc.conf",
            )
    if readers and "pcscd" in running:
        yield Finding(
            "pcscd is running, and holds the USB readers that it knows",
            "use them as pcsc:READER, or run 'sudo systemctl stop pcscd.socket pcscd'",
        )
    if (
        "ModemManager" in running
        and any(port.usb_ids for port in ports)
        and not (root / UDEV_FILE[1:]).exists()
    ):
        yield Finding("ModemManager is running, and sends modem commands to new serial ports", _INSTALL_RULE)


def denied_ports(ports: Sequence[SerialPort]) -> Iterator[Finding]:
    for port in ports:
        if system.port_is_denied(port.path):
            yield Finding(f"No permission to open {port.path}", system.denied_port_cure(port.path))


def taken(ports: Sequence[SerialPort], root: Path = Path("/")) -> Iterator[Finding]:
    """Why an adapter that is plugged in is not among `ports`."""
    listed = sum(port.usb_ids == _CH340 for port in ports)
    if system.has_udev() and "brltty" in _running(root) and _plugged_in(root, _CH340) > listed:
        yield Finding(
            "brltty, the braille display driver, has taken a CH340 adapter for a display",
            "keep brltty, since blind people depend on it. If no such display is used here,"
            " copy its udev rules from /usr/lib/udev/rules.d to /etc/udev/rules.d,"
            " comment out the line for 1a86/7523, and replug",
        )


def has_usb_reader(root: Path = Path("/")) -> bool:
    """As Linux lists them, for when libusb is not there to ask."""
    return system.has_udev() and any(_plugged_in(root, ids) for ids in usb_reader_ids())


def _running(root: Path) -> list[str]:
    return _contents(root, "proc/[0-9]*/comm")


def _contents(root: Path, pattern: str) -> list[str]:
    texts = []
    for path in root.glob(pattern):
        with suppress(OSError):
            texts.append(path.read_text(errors="replace").strip())
    return texts


def _plugged_in(root: Path, ids: tuple[int, int]) -> int:
    events = _contents(root, "sys/bus/usb/devices/*/uevent")
    return sum(
        "DEVTYPE=usb_device" in event and f"PRODUCT={ids[0]:x}/{ids[1]:x}/" in event for event in events
    )
