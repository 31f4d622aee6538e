"""Where the server listens, and how a phone can reach it. Nothing in here sends a packet."""

import platform
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import psutil

from companion.phones.router import default_router, hardware_address
from firmware_bridge import system
from scoring.text import Refusal, quoted

EVERYWHERE = "0.0.0.0"
USUAL_PORT = 7427
_VPN = re.compile(r"tun|tap|wg|ppp|zt|tailscale|vpn|wireguard|zerotier|nordlynx", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"docker|veth|br-|bridge|virbr|vbox|virtual|vmnet|vmware|lxc|lxd|cni|wsl", re.IGNORECASE
)

# VirtualBox's, and that of IPv4 over IPv6.
_VIRTUAL_NETWORKS = (IPv4Network("192.168.56.0/24"), IPv4Network("192.0.0.0/29"))
_WSL = IPv4Network("172.16.0.0/12")


@dataclass(frozen=True)
class Listen:
    """With no host, this computer's address on its network. With port 0, last time's, and then any."""

    host: str = ""
    port: int = 0

    @classmethod
    def parse(cls, text: str | None) -> "Listen":
        if text is None:
            return cls()
        host, colon, port = text.strip().rpartition(":")
        if not colon or not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65535:
            raise Refusal("bad-address", f"write --listen HOST:PORT, such as :8000, not {quoted(text)}")
        return cls(host.strip("[]"), int(port))


@dataclass(frozen=True)
class Address:
    host: str
    interface: str = ""
    doubt: str = ""  # why a phone may not reach it

    def __str__(self) -> str:
        remarks = ", ".join(filter(None, (self.interface, self.doubt)))
        return f"{self.host} ({remarks})" if remarks else self.host

    def url(self, port: int, code: str) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{port}/{code}/"


def causes(port: int) -> list[str]:
    """Why no phone may arrive."""
    return [
        "The phone is on another network, or on mobile data.",
        "It is guest Wi-Fi, which keeps devices apart. A phone's hotspot will do.",
        f"A firewall here blocks TCP port {port}. {system.firewall_cure(port)}",
        "Safari warns of a plain HTTP page: go on. Or the iPhone's browser lacks Local Network access.",
        "A VPN is on, here or on the phone, or this is a VPN's address.",
    ]


def machine_addresses() -> list[Address]:
    """The likeliest first."""
    states = psutil.net_if_stats()
    found = [
        Address(each.address, name, _doubt(name, IPv4Address(each.address)))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and (name not in states or states[name].isup)
    ]
    router = default_router()

    def is_routed(address: Address) -> bool:
        return router is not None and router in _subnet_of(address.host)

    found.sort(
        key=lambda each: (
            each.host.startswith("127."),
            bool(each.doubt),
            not is_routed(each),
            each.host[:4] != "192.",
        )
    )
    return found or [Address("127.0.0.1", doubt="this computer only")]


def reachable_at(listen: Listen) -> list[Address]:
    if listen.host in ("", EVERYWHERE, "::"):
        return machine_addresses()
    local = listen.host.startswith("127.") or listen.host in ("localhost", "::1")
    return [Address(listen.host, doubt="this computer only" if local else "")]


def network_of(listen: Listen) -> str:
    """It differs between home and a café, even if both use the same addresses. Empty with no network."""
    if listen.host not in ("", EVERYWHERE, "::"):
        return listen.host
    best, router = machine_addresses()[0].host, default_router()
    return (
        ""
        if best.startswith("127.")
        else f"{_subnet_of(best)} {hardware_address(router) if router else ''}".strip()
    )


def _subnet_of(host: str) -> IPv4Network:
    everyones = (each for addresses in psutil.net_if_addrs().values() for each in addresses)
    mask = next((each.netmask for each in everyones if each.address == host), None)
    return IPv4Network(f"{host}/{mask or 24}", strict=False)


def bind(listen: Listen, last_port: int) -> socket.socket:
    ports = [listen.port] if listen.port else [last_port, 0]
    family = socket.AF_INET6 if ":" in listen.host else socket.AF_INET
    reason = ""
    for port in ports:
        try:
            return socket.create_server(
                (listen.host, port), family=family, dualstack_ipv6=listen.host == "::"
            )
        except (OSError, ValueError, TypeError) as error:
            reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    raise Refusal("bad-address", f"Cannot listen for phones on {listen.host}:{listen.port}: {reason}")


def _doubt(interface: str, address: IPv4Address) -> str:
    if address.is_loopback:
        return "this computer only"
    if _VPN.search(interface):
        return "probably a VPN"
    if _VIRTUAL.search(interface) or any(address in network for network in _VIRTUAL_NETWORKS):
        return "probably a virtual network"
    if "microsoft" in platform.release().lower() and address in _WSL:
        return "inside WSL, which phones cannot reach"
    if address.is_link_local:
        return "no router gave it"
    return "" if address.is_private else "not a home network"
