"""The real server, on loopback."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import ifaddr
import psutil
import pytest

from support import ROOT, SECRET, Server, move_on, posix_only, script, wait_until
from webapp import cli, network
from webapp.server import announce_to_phones
from webapp.testing import Browser


@posix_only
@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM"])
def test_it_prints_its_address_and_stops_with_its_workers(tmp_path, how):
    with Server(tmp_path) as server, closing(server.connect()) as idle:
        greeting = server.process.stdout.readline()
        wait_until(lambda: len(server.workers()) == 2)
        workers = server.workers()
        idle.request("GET", "/")
        idle.getresponse().read()
        if how == "Ctrl-C":
            os.killpg(server.process.pid, signal.SIGINT)
        else:
            server.process.terminate()

        assert greeting == f"Blackjack is at {server.url}/ (Ctrl-C stops it)\n"
        assert (server.output(), server.process.returncode) == ("", 0)
        assert not any(worker.is_running() for worker in workers)


def test_a_busy_port_gets_one_line(server):
    command = [script("blackjack"), "serve", "--port", str(server.port)]
    run = subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=20)

    assert run.returncode == 1
    assert run.stderr == f"Port {server.port} is already in use. Choose another with --port.\n"


@pytest.mark.parametrize(
    "arguments", [["--port", "http"], ["--port", "70000", "serve"], ["--workers", "0"]]
)
def test_bad_options_are_named(arguments, capsys):
    with pytest.raises(SystemExit):
        cli.main(arguments)

    assert f"“{arguments[1]}”" in capsys.readouterr().err


def test_many_players_at_once_get_their_own_cards(server, app):
    def play(browser, seed):
        page, pages = browser.start(f"Player{seed}", seed=seed), []
        for _ in range(8):
            pages.append((page := move_on(page)).html)
        return pages

    with ThreadPoolExecutor(24) as pool:
        together = list(pool.map(lambda seed: play(server.browser(), seed), range(24)))

    assert together == [play(Browser(app), seed) for seed in range(24)]


def test_a_huge_form_is_refused_before_it_is_sent(server):
    with closing(server.connect()) as connection:
        connection.request("POST", "/start", headers={"Content-Length": str(10**10)})

        assert connection.getresponse().status == 413


def test_idle_connections_and_stalled_forms_hold_nobody_up(server):
    with ExitStack() as stack:
        for number in range(150):
            connection = stack.enter_context(closing(server.connect()))
            if number < 20:
                connection.request("POST", "/start", headers={"Content-Length": "10"})
            else:
                connection.request("GET", "/healthz")
                connection.getresponse().read()

        assert server.browser().start("Bob", seed=5).player.total == "Total: 13"


@posix_only
def test_a_hand_survives_a_killed_worker_and_a_restart(tmp_path):
    with Server(tmp_path) as server:
        browser = server.browser()
        page = browser.start("Bob")
        wait_until(lambda: len(server.workers()) == 2)
        for victim in server.workers():
            victim.kill()
            psutil.wait_procs([victim], timeout=20)
            wait_until(lambda: len(server.workers()) == 2)
        assert browser.open("/").html == page.html

        server.kill()
        server.start()
        assert browser.open("/").html == page.html
        assert page.stand().result


@posix_only
def test_gunicorn_and_flask_run_with_one_secret_serve_the_same_player(tmp_path):
    gunicorn = ("gunicorn", "--no-control-socket", "--bind", "127.0.0.1:{port}", "wsgi:app")
    flask_run = ("flask", "run", "--port", "{port}")
    with (
        Server(tmp_path / "a", *gunicorn, folder=ROOT, BLACKJACK_SECRET_KEY=SECRET) as first,
        Server(tmp_path / "b", *flask_run, folder=ROOT, BLACKJACK_SECRET_KEY=SECRET) as second,
    ):
        here, there = first.browser(), second.browser()
        page = here.start("Bob").stand()
        there.client.set_cookie("blackjack", here.client.get_cookie("blackjack").value)

        assert there.open("/").html == page.html


def test_share_lists_addresses_for_phones(monkeypatch, capsys):
    def adapter(name, *addresses):
        return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "198.51.100.1"),
        adapter("wlan0", "169.254.0.9", ("fe80::1", 0, 2), "192.0.2.7"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    announce_to_phones(8000)

    first, *code = capsys.readouterr().out.splitlines()
    assert first.endswith("open http://192.0.2.7:8000/ or http://198.51.100.1:8000/")
    assert len(code) > 10


@posix_only
def test_share_listens_on_all_interfaces(tmp_path):
    with Server(tmp_path, "blackjack", "--share", "--port", "{port}") as server:
        (listening,) = [
            link for link in server.workers()[0].net_connections() if link.status == "LISTEN"
        ]

        assert listening.laddr.ip == network.ALL_INTERFACES
        assert server.url in server.process.stdout.readline()
        assert "hones" in server.process.stdout.readline()
