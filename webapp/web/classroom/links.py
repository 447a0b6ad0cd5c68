"""Addresses of a class that work from another device, and their QR code."""

from collections.abc import Sequence
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import abort, current_app, request, url_for

from webapp import network
from webapp.classroom.models import Room


class Links(NamedTuple):
    origin: str
    reachable: bool
    choices: Sequence[str] = ()  # This computer's addresses, the one in use first.

    def to(self, endpoint: str, **values: str) -> str:
        return self.origin + url_for(endpoint, **values)  # type: ignore[arg-type]

    @property
    def join(self) -> str:
        return self.to("class.student.table")

    @staticmethod
    @lru_cache(maxsize=64)
    def qr_code(url: str) -> str:
        return segno.make_qr(url).svg_data_uri(omitsize=True, light="#fff")


def links(room: Room) -> Links:
    """Return links on the address that the teacher came by, unless it means "this computer"."""
    try:
        came_by = urlsplit(request.host_url)
        host, port = came_by.hostname or "", came_by.port or 80
    except ValueError:
        abort(400, "The request names no valid host.")
    origin = request.host_url.rstrip("/")
    if not is_this_computer(host):
        return Links(origin, reachable=True)
    if current_app.config.get("ON_ALL_INTERFACES") and (addresses := network.lan_addresses()):
        choices = sorted(addresses, key=lambda address: address != room.address)
        return Links(network.site_url(choices[0], port).rstrip("/"), True, choices)
    return Links(origin, reachable=False)


def is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] in ("localhost", "")
    return address.is_loopback or address.is_unspecified
