"""Which addresses lead to this machine."""

import socket
from ipaddress import ip_address

import ifaddr

ALL_INTERFACES = "0.0.0.0"
NOWHERE = "192.0.2.1"  # Reserved for documentation, so only the default route leads there.
# Adapters of containers, virtual machines and VPNs: a phone in the room cannot reach these.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v",
           "bridge", "tun", "utun", "tailscale", "wg")  # fmt: skip


def lan_addresses() -> list[str]:
    """Return the interfaces' IPv4 addresses, the likeliest to work from a phone first."""
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda adapter: adapter.nice_name.lower().startswith(VIRTUAL)
    )
    addresses = [ip_address(str(ip.ip)) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(found) for found in addresses if not (found.is_loopback or found.is_link_local)]
    default = default_route_address()
    return sorted(usable, key=lambda address: address != default)


def default_route_address() -> str:
    """Ask which address the system would send from. Connecting a UDP socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((NOWHERE, 9))
        except OSError:  # There is no default route.
            return ""
        return str(probe.getsockname()[0])


def site_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
