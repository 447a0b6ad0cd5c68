"""A relay on the server's own machine makes no visitor a teacher. All of it is on loopback."""

import http.client
import select
import socket
import socketserver
import threading

import pytest

from support import free_port, nginx, remote, wait_until
from webapp.testing import Browser


@pytest.fixture
def bare_nginx(server, tmp_path):
    port = free_port()
    site = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}"
    with nginx(tmp_path, site):
        yield port


@pytest.fixture
def tcp_relay(server):
    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as onward:
                other = {self.request: onward, onward: self.request}
                while ready := select.select(list(other), [], [], 20)[0]:
                    if not (data := ready[0].recv(65536)):
                        return
                    other[ready[0]].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        yield relay.server_address[1]
        relay.shutdown()


@pytest.mark.parametrize("relay", ["bare_nginx", "tcp_relay"])
def test_a_visitor_is_asked_and_the_password_lets_a_teacher_in(request, server, relay):
    port = request.getfixturevalue(relay)
    site = remote(lambda: http.client.HTTPConnection("127.0.0.1", port, timeout=20))
    password = server.password()
    lobby = wait_until(lambda: Browser(site).open("/class"))
    assert [lobby.submit(form).status for form in ("#open-class-form", "#rehearse-form")] == [
        422
    ] * 2

    controls = lobby.submit("#open-class-form", password=password)
    asked = Browser(site).open(controls.find("#private-link")["href"])
    assert asked.submit("#sign-in-form").status == 422
    signed_in = asked.submit("#sign-in-form", password=password)

    assert signed_in.text("#class-code") == controls.text("#class-code")
    assert not any(password in "".join(page.html.split()) for page in (controls, asked, signed_in))
