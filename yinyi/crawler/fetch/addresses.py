"""Keeping a broad crawl out of private networks."""

import asyncio
import errno
import ipaddress
import socket
from typing import Any

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:  # Such as 0x7f.1, which the system would take for 127.0.0.1.
        return False
    if isinstance(ip, ipaddress.IPv6Address):
        if carried := ip.ipv4_mapped or ip.sixtofour or (ip in _NAT64 and ipaddress.IPv4Address(ip.packed[-4:])):
            ip = carried
        elif ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def public_socket(address_info: tuple[Any, ...]) -> socket.socket:
    """A socket to a public address. It checks the address that is dialled, so DNS cannot change its answer later."""
    family, kind, protocol, _, address = address_info
    if not is_public(address[0]):
        raise PermissionError(errno.EACCES, "not a public address")
    return socket.socket(family, kind, protocol)


async def is_public_name(host: str) -> bool:
    return all(map(is_public, await _addresses(host)))


async def are_one_private_machine(host: str, other: str) -> bool:
    """Whether `other` is only another name or port of a machine that is itself not public."""
    ours, theirs = await _addresses(host), await _addresses(other)
    is_loopback = all(ipaddress.ip_address(address).is_loopback for address in ours | theirs)
    return not any(map(is_public, ours)) and (is_loopback or theirs <= ours)


async def _addresses(host: str) -> set[str]:
    answers = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return {str(address[0]) for *_, address in answers}
