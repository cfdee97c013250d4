"""Which of a machine's addresses goes into an invitation. The adapters are made up."""

from types import SimpleNamespace

import pytest
from aiohttp.test_utils import make_mocked_request

from thirtyone.server.addresses import LOOPBACK, Addresses
from thirtyone.server.networks import home_addresses


def adapter(name, ip, description=None, prefix=24, isup=True, flags="up,broadcast,running"):
    ips = [SimpleNamespace(ip=ip, nice_name=name, network_prefix=prefix)]
    return SimpleNamespace(nice_name=description or name, ips=ips, isup=isup, flags=flags)


@pytest.fixture
def machine(monkeypatch):
    def plug_in(*adapters, release="6.1.0"):
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("psutil.net_if_stats", lambda: {each.ips[0].nice_name: each for each in adapters})
        monkeypatch.setattr("platform.release", lambda: release)
        return [each.ip for each in home_addresses()]

    return plug_in


@pytest.mark.parametrize(
    "useless",
    [
        adapter("lo", "127.0.0.1"),
        adapter("eth1", "169.254.3.3"),
        adapter("eth1", ("fe80::1", 0, 0)),
        adapter("eth1", "192.168.0.9", isup=False),
        *(adapter(name, "192.168.49.1") for name in ("docker0", "br-3f2a", "podman0", "lxdbr0", "virbr0", "bridge100")),
        *(adapter(name, "192.168.7.2") for name in ("tun0", "utun4", "wg0", "ztabcdef", "vboxnet0")),
        adapter("office", "192.168.7.2", flags="up,pointopoint,running"),
        adapter("office", "192.168.7.2", prefix=32),
        adapter("overlay", "100.101.2.3"),
        adapter("vEthernet (WSL (Hyper-V firewall))", "192.168.160.1", "Hyper-V Virtual Ethernet Adapter"),
        adapter("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        adapter("Ethernet 3", "192.168.9.4", "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter"),
        adapter("Local Area Connection", "192.168.9.4", "TAP-Windows Adapter V9"),
    ],
)
def test_an_address_that_no_phone_reaches_is_passed_over(machine, useless):
    assert machine(useless) == []
    assert machine(useless, adapter("wlan0", "10.0.0.4")) == ["10.0.0.4"]


def test_real_networks_are_kept_with_the_likeliest_first(machine):
    switch = adapter("vEthernet (External)", "172.20.0.3", "Hyper-V Virtual Ethernet Adapter #2")
    found = machine(adapter("eth0", "11.0.0.1"), switch, adapter("br0", "192.168.1.5"))
    assert found == ["192.168.1.5", "172.20.0.3", "11.0.0.1"]
    at_localhost = SimpleNamespace(host="localhost:3131")
    assert Addresses(port=3131).for_guests(at_localhost) == "http://192.168.1.5:3131"
    assert Addresses().for_guests(at_localhost) is None


@pytest.mark.parametrize(
    ("peer", "proxies", "forwarded", "visitor"),
    [
        ("127.0.0.1", LOOPBACK, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.1", LOOPBACK, "192.0.2.1", "192.0.2.1"),
        ("192.0.2.7", LOOPBACK, "192.0.2.1", "192.0.2.7"),
        ("10.1.2.3", "10.0.0.0/8, nonsense", "192.0.2.1,10.0.0.9", "192.0.2.1"),
        ("10.1.2.3", "*", "192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_a_proxy_can_name_the_visitor(peer, proxies, forwarded, visitor):
    request = make_mocked_request("GET", "/", {"x-forwarded-for": forwarded}).clone(remote=peer)
    assert Addresses(proxies=proxies).as_forwarded(request).remote == visitor


def test_inside_wsl_only_a_mirrored_address_counts(machine):
    wsl = "6.6.87.2-microsoft-standard-WSL2"
    assert machine(adapter("eth0", "172.27.4.9"), release=wsl) == []
    assert machine(adapter("eth0", "192.168.1.5"), release=wsl) == ["192.168.1.5"]


def test_this_machines_own_adapters_can_be_read():
    assert "127.0.0.1" not in [each.ip for each in home_addresses()]
