"""The production server: Granian, set up for a lecture hall."""

import errno
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any

import segno
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from webapp import create_app, network, settings

# Granian counts idle keep-alive connections against this limit, and a browser keeps several.
CONNECTIONS_A_WORKER = 16_384
# Threads start on demand. There are enough that requests which wait (for a slow phone's form,
# or for their turn in the lab) leave some for everyone else's moves.
THREADS_A_WORKER = 64
LOOPBACK = {4: "127.0.0.1", 6: "::1"}


class Server(Granian):  # type: ignore[misc, valid-type]
    def startup(self, *args: Any, **kwargs: Any) -> None:
        # Announced from here, not from a thread: a fork copies another thread's held locks.
        super().startup(*args, **kwargs)
        announce(self.bind_addr, self.bind_port)


def serve(host: str, port: int, workers: int) -> None:
    """Serve the site until Ctrl-C or SIGTERM."""
    address = free_address(host, port)
    config = settings.load({"ON_ALL_INTERFACES": ip_address(address).is_unspecified})
    run(partial(create_app, config), address, port, workers)


def run(make_app: Callable[[], Callable[..., object]], host: str, port: int, workers: int) -> None:
    allow_many_connections()
    Server(
        "blackjack",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        blocking_threads=THREADS_A_WORKER,
        backlog=CONNECTIONS_A_WORKER,
        backpressure=CONNECTIONS_A_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve(target_loader=make_app, wrap_loader=False)


def free_address(host: str, port: int) -> str:
    """Resolve the host and try the port: on Linux a second Granian would silently share it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            # Without this a quick restart fails. On Windows it would take over a busy port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind((host, port))
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise settings.SettingsError(message) from error


def allow_many_connections() -> None:
    """Raise the limit on open files, which starts at 256 on macOS and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS may allow less than its hard limit says.
            wanted = min(hard, CONNECTIONS_A_WORKER) if hard > 0 else CONNECTIONS_A_WORKER
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def announce(host: str, port: int) -> None:
    """Print the address once it works: the workers start to listen a moment after the server."""
    address = ip_address(host)
    own_address = LOOPBACK[address.version] if address.is_unspecified else host
    for _ in range(100):
        with suppress(OSError), socket.create_connection((own_address, port), timeout=0.1):
            break
        time.sleep(0.05)
    print(f"Blackjack is at {network.site_url(own_address, port)} (Ctrl-C stops it)")
    if address.is_unspecified:
        announce_to_phones(port)
    sys.stdout.flush()


def announce_to_phones(port: int) -> None:
    urls = [network.site_url(address, port) for address in network.lan_addresses()]
    if not urls:
        print("This computer is on no network, so phones cannot reach it.")
        return
    print("Phones on the same network can open", " or ".join(urls))
    segno.make_qr(urls[0]).terminal(compact=True, border=2)
