"""Which address is in the code, and on which network phones are on. The adapters are made up, on loopback."""

import socket
import threading
from collections import namedtuple
from contextlib import contextmanager
from ipaddress import IPv4Address

import pytest

from companion.application import Application
from companion.awake import StayAwake
from companion.phones import addresses, router
from companion.phones.addresses import Address, Listen
from companion.table.requests import Options
from scoring import Refusal
from tests.support.systems import pretend_system

Entry = namedtuple("Entry", "family address netmask")
ROUTER = IPv4Address("10.0.0.1")


@pytest.fixture
def adapters(monkeypatch):
    found = {}
    monkeypatch.setattr("psutil.net_if_stats", dict)
    monkeypatch.setattr(
        "psutil.net_if_addrs",
        lambda: {k: [Entry(socket.AF_INET, v, "255.255.255.0")] for k, v in found.items()},
    )
    monkeypatch.setattr(addresses, "default_router", lambda: ROUTER)
    return found


def test_the_default_routes_address_comes_first_and_virtual_ones_are_doubted(adapters):
    adapters |= {"lo": "127.0.0.1", "tun0": "10.8.0.2", "Ethernet 2": "192.168.56.1", "clat": "192.0.0.2"}
    adapters |= {"eth0": "192.168.7.2", "wlan0": "10.0.0.20"}
    assert [(each.host, bool(each.doubt)) for each in addresses.machine_addresses()][:3] == [
        ("10.0.0.20", False),
        ("192.168.7.2", False),
        ("192.168.56.1", True),
    ]
    assert all(each.doubt for each in addresses.machine_addresses()[2:])


def test_wsl_is_doubted(adapters, monkeypatch):
    adapters["eth0"] = "172.22.1.5"
    monkeypatch.setattr("platform.release", lambda: "5.15.90.1-microsoft-standard-WSL2")
    assert "WSL" in addresses.machine_addresses()[0].doubt


def test_a_cafe_with_the_same_addresses_is_another_network(adapters, monkeypatch):
    adapters["wlan0"] = "10.0.0.20"
    monkeypatch.setattr(addresses, "hardware_address", lambda _: "aa:aa:aa:aa:aa:aa")
    at_home = addresses.network_of(Listen())
    monkeypatch.setattr(addresses, "hardware_address", lambda _: "bb:bb:bb:bb:bb:bb")
    assert addresses.network_of(Listen()) != at_home


def test_each_systems_tables_are_read():
    header = "Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask\n"
    routes = "eth0\t00000000\t0101A8C0\t0003\t0\t0\t600\t0\nwlan0\t00000000\t0100000A\t0003\t0\t0\t100\t0\n"
    assert (router.router_in_proc(header + routes), router.router_in_proc(header)) == (ROUTER, None)
    for listing in (
        "destination: default\n    gateway: 10.0.0.1\n",
        "   0.0.0.0    0.0.0.0    10.0.0.1   10.0.0.20   35\n",
    ):
        assert router.router_in_listing(listing) == ROUTER
    neighbours = "? (10.0.0.11) at 1:1:1:1:1:1 on en0\n  10.0.0.1     A0-B1-C2-D3-E4-F5   dynamic\n"
    assert router.hardware_address_in(neighbours, ROUTER) == "a0-b1-c2-d3-e4-f5"


def answers(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def test_the_server_listens_on_one_address_and_only_on_its_own_network(home, monkeypatch):
    now = {"network": "home", "addresses": [Address("127.0.0.1"), Address("127.0.0.2")]}
    monkeypatch.delenv("COMPANION_LISTEN")
    monkeypatch.setattr("companion.phones.server.network_of", lambda _: now["network"])
    monkeypatch.setattr(addresses, "machine_addresses", lambda: now["addresses"])
    application = Application(home, Options())
    phones = application.start_phones()
    try:
        assert (answers("127.0.0.1", phones.port), answers("127.0.0.2", phones.port)) == (True, False)
        for network, is_on in (("home", True), ("café", False), ("home", True)):
            now["network"] = network
            phones.pick(Address("127.0.0.2"))
            assert (answers("127.0.0.1", phones.port), answers("127.0.0.2", phones.port)) == (False, is_on)
        assert phones.url.startswith("http://127.0.0.2:")
    finally:
        application.stop_phones()


def test_the_computer_is_kept_awake_until_it_is_let_go(monkeypatch):
    held, let_go = threading.Event(), threading.Event()

    @contextmanager
    def running(**_):
        held.set()
        yield
        let_go.set()

    monkeypatch.setattr("wakepy.keep.running", running)
    awake = StayAwake(after=0)
    awake.hold(True)
    assert held.wait(5)
    assert not let_go.is_set()
    awake.hold(False)
    assert let_go.wait(5)


@pytest.mark.parametrize(
    ("name", "cure"),
    [("linux", "ufw allow 8000/tcp"), ("darwin", "System Settings"), ("win32", "Private")],
)
def test_the_firewall_has_only_the_cure_for_this_system(monkeypatch, name, cure):
    pretend_system(monkeypatch, name)
    (advice,) = (cause for cause in addresses.causes(8000) if "firewall" in cause)
    assert [each for each in ("ufw allow 8000/tcp", "System Settings", "Private") if each in advice] == [cure]


@pytest.mark.parametrize("listen", ["127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:x", "127.0.0.1:٣"])
def test_a_bad_address_is_refused(listen):
    with pytest.raises(Refusal, match="write --listen HOST:PORT"):
        Listen.parse(listen)


def test_a_busy_port_is_refused_if_it_was_asked_for_and_otherwise_passed_by():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(Refusal, match=f"127.0.0.1:{port}: Address already in use"):
            addresses.bind(Listen("127.0.0.1", port), 0)
        with addresses.bind(Listen("127.0.0.1", 0), port) as other:
            assert other.getsockname()[1] != port
