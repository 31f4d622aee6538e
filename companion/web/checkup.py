"""What `companion doctor` says about phones. It opens no socket."""

from companion.home import Home
from companion.web.addresses import USUAL_PORT, causes, machine_addresses
from companion.web.roster import Roster


def phone_report(home: Home) -> list[str]:
    addresses = machine_addresses()
    lines = [
        "Phones",
        "  this computer's addresses, the likeliest first:",
        *(f"    {each}" for each in addresses),
    ]
    if addresses[0].doubt:
        lines.append("  None looks like a home network's: join the Wi-Fi that the phones are on.")
    lines.append("  If no phone gets through:")
    lines += [f"    {cause}" for cause in causes(Roster(home).saved.port or USUAL_PORT)]
    return [*lines, "  F3 on the dashboard, or --listen HOST:PORT, puts another address in the code."]
