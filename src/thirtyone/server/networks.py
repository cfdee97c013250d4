"""Finds the addresses at which phones on a home network could reach this machine, without sending anything."""

import platform
import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr
import psutil

# Linux and macOS begin the name of a container's, a virtual machine's or a VPN's adapter like this.
_VIRTUAL_NAME = re.compile(
    r"docker|podman|br-|veth(?!ernet)|virbr|lx[cd]br|incusbr|cni|flannel|vmnet|vboxnet|bridge\d|"
    r"u?tun\d|tap\d|wg|zt|ppp|ipsec|ham\d"
)
# On Windows the adapter's name or its description says so. Other Hyper-V switches can be the real network.
_VIRTUAL_WORDS = re.compile(
    r"vethernet \((wsl|default switch|docker|nat)|virtualbox|vmware virtual|vpn|wireguard|wintun|tap-windows|"
    r"tailscale|zerotier|hamachi|nordlynx|anyconnect|pangp|fortinet|warp"
)
# Tailscale and other overlay networks take their addresses from here.
_SHARED = IPv4Network("100.64.0.0/10")
# Inside WSL such an address is on a network that only its own Windows can reach.
_BEHIND_WINDOWS = IPv4Network("172.16.0.0/12")


class HomeAddress(NamedTuple):
    ip: str
    adapter: str


def in_wsl() -> bool:
    return "microsoft" in platform.release().lower()


def home_addresses() -> list[HomeAddress]:
    found, states = [], psutil.net_if_stats()
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            state, names = states.get(each.nice_name), f"{each.nice_name} {adapter.nice_name}".lower()
            unplugged_or_tunnel = state and (not state.isup or "pointopoint" in state.flags)
            virtual = _VIRTUAL_NAME.match(names) or _VIRTUAL_WORDS.search(names)
            if (
                isinstance(each.ip, str)
                and not (unplugged_or_tunnel or virtual)
                and _has_neighbours(each.ip, each.network_prefix)
            ):
                found.append(HomeAddress(each.ip, each.nice_name))
    return sorted(found, key=lambda each: (not each.ip.startswith("192.168."), IPv4Address(each.ip).is_global, each))


def _has_neighbours(ip: str, prefix: int) -> bool:
    address = IPv4Address(ip)
    apart = address.is_loopback or address.is_link_local or address.is_unspecified or address in _SHARED
    return prefix < 32 and not apart and not (in_wsl() and address in _BEHIND_WINDOWS)
