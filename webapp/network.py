"""Which addresses lead to this machine."""

from ipaddress import ip_address

import ifaddr

ALL_INTERFACES = "0.0.0.0"
# Adapters of containers, virtual machines and VPNs: a phone in the room cannot reach these.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v",
           "bridge", "tun", "utun", "tailscale", "wg")  # fmt: skip


def lan_addresses() -> list[str]:
    """Return the interfaces' IPv4 addresses, the likeliest to work from a phone first."""
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda adapter: adapter.nice_name.lower().startswith(VIRTUAL)
    )
    addresses = [ip_address(str(ip.ip)) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    return [str(found) for found in addresses if not (found.is_loopback or found.is_link_local)]


def site_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
