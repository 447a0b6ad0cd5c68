"""The deployment page's own nginx recipe, with TLS, at the root and under a path, on loopback."""

import http.client
import re
import ssl
import subprocess
from contextlib import closing
from tempfile import TemporaryDirectory

import pytest
from werkzeug.test import Client

from support import ROOT, Server, free_port, nginx, program, remote, wait_until
from webapp.testing import Browser

pytestmark = pytest.mark.slow


@pytest.fixture
def plain_port():
    """The port that stands in for 80."""
    return free_port()


@pytest.fixture(params=["", "/blackjack"], ids=["root", "path"])
def prefix(request):
    return request.param


@pytest.fixture
def cookie_name():
    return "blackjack"


@pytest.fixture
def site(tmp_path, plain_port, prefix, cookie_name):
    port = free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *certify.split()], cwd=tmp_path, check=True)
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    manual = (ROOT / "docs" / "deployment.md").read_text(encoding="utf-8")
    settings = {
        "BLACKJACK_BEHIND_PROXY": "1",
        "BLACKJACK_CLASS_PASSWORD": "secret",
        "BLACKJACK_COOKIE_NAME": cookie_name,
    }

    # Sockets in a folder stand in for IPv6, which a test machine may lack.
    with Server(tmp_path, **settings) as server, TemporaryDirectory() as sockets:
        recipe, limits = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
        recipe = (
            recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
            .replace("listen [::]:443", f"listen unix:{sockets}/443")
            .replace("listen [::]:80", f"listen unix:{sockets}/80")
            .replace("listen 80", f"listen 127.0.0.1:{plain_port}")
            .replace("server 127.0.0.1:8000", f"server 127.0.0.1:{server.port}")
            .replace("/etc/letsencrypt/live/school.example", str(tmp_path))
            .replace("location /", f"location {prefix}/")
            .replace('Prefix ""', f'Prefix "{prefix}"')
            .replace(r"\Qblackjack\E", rf"\Q{cookie_name}\E")
            .replace("/var/log/nginx", str(tmp_path))
        )
        with nginx(tmp_path, recipe, limits):
            app = remote(lambda: http.client.HTTPSConnection("localhost", port, context=trust))
            url = f"https://localhost:{port}{prefix}"
            wait_until(lambda: Browser(app).open(f"{url}/healthz").status == 200)
            yield Browser(app), url, server


def logs(folder):
    return "".join(path.read_text() for path in folder.glob("*.log"))


def test_both_games_behind_nginx(site, prefix):
    browser, url, _ = site
    page = browser.open(f"{url}/?cards=KS,9S,KH,8H").submit("#name-form", name="Bob").stand()
    assert (page.url, page.result) == (f"{url}/", ["Bob wins!"])
    assert "--felt" in page.follow("link[rel=stylesheet]").html
    assert browser.client.get_cookie("blackjack", path=prefix or "/").secure

    links = [tag.get("href") or tag["action"] for tag in page.soup.select("[href], [action]")]
    assert all(link.startswith(f"{prefix}/") for link in links)
    assert page.follow("nav a[href$=rounds]").submit("#rounds-form").text("#cards-left") == "48"

    origin = {"Origin": url.removesuffix(prefix)}
    assert (
        browser.client.post(
            f"{prefix}/again", base_url=origin["Origin"], headers=origin
        ).status_code
        == 303
    )


def test_plain_http_leads_to_https_and_logs_no_key(site, plain_port, tmp_path):
    path = "/blackjack/class/K7MP4X/teacher/key/SECRET?from=board"
    with closing(http.client.HTTPConnection("127.0.0.1", plain_port, timeout=20)) as connection:
        connection.request("GET", path, headers={"Host": "school.example"})
        answer = connection.getresponse()

    assert (answer.status, answer.headers["Location"]) == (301, f"https://school.example{path}")
    wait_until(lambda: '" 301' in logs(tmp_path))
    assert "SECRET" not in logs(tmp_path)


def test_a_private_link_works_and_reaches_no_log(site, prefix, tmp_path):
    teacher, url, server = site
    page = teacher.open(f"{url}/class").submit("#open-class-form", password="secret")
    link, key = re.search(rf"{url}/class/\w+/teacher/key/([\w-]+)", page.html).group(0, 1)

    signed_in = Browser(teacher.app).open(link).submit("#sign-in-form", password="secret")
    assert signed_in.text("#class-code") == page.text("#class-code")
    # The error page of a link that was pasted with a full stop names it when it loads its files.
    teacher.client.get(f"{prefix}/static/site.css", headers={"Referer": f"{link}."})
    server.kill()
    assert teacher.open(link).status == 502

    wait_until(lambda: '" 502' in logs(tmp_path))
    assert key not in logs(tmp_path)


@pytest.mark.parametrize("cookie_name", ["blackjack", "blackjack-2", "black.jack"])
def test_another_cookie_does_no_harm_behind_nginx_and_is_named_without_it(
    site, prefix, cookie_name
):
    teacher, url, server = site
    page = teacher.open(f"{url}/class").submit("#open-class-form", password="secret")
    ours = teacher.client.get_cookie(cookie_name, path=prefix or "/").value
    headers = {
        "Cookie": f"city=K\xc3\xb6ln; my{cookie_name}=1; black-jack=2; {cookie_name}={ours}; z=3"
    }

    assert Client(teacher.app, use_cookies=False).get(page.url, headers=headers).status_code == 200
    direct = Client(server.app, use_cookies=False).get("/class", headers=headers)
    assert (direct.status_code, "Set-Cookie" in direct.headers) == (400, False)


def test_behind_nginx_a_browser_without_cookies_is_still_told_so(site):
    browser, url, _ = site
    browser.client = Client(browser.app, use_cookies=False)
    page = browser.open(f"{url}/").submit("#name-form", name="Bob")

    assert "did not send the cookie" in page.text("#notice")
