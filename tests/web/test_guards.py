"""Strangers' and broken requests: a clear refusal, never a 500, and nothing lost."""

import io
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

import states
from support import ROOT
from webapp import create_app
from webapp.testing import Browser

HIT = {"step": "1", "choice": "hit"}
STATIC = list((ROOT / "static").iterdir())
SAFE_TO_HIT = "2S 3S KH QH 4S"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.test"}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
        ({"Origin": "http://localhost.elsewhere.test"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://["}, 403),
    ],
)
def test_cross_site_posts_are_refused(browser, headers, status):
    browser.start("Bob", cards=SAFE_TO_HIT)

    assert browser.client.post("/turn", data=HIT, headers=headers).status_code == status
    assert browser.open("/").player.total == ("Total: 9" if status == 303 else "Total: 5")


@pytest.mark.parametrize(
    ("origin", "logged"),
    [
        ("http://school.test:8080", "'http://school.test:8080'"),
        ("http://school.test:1/class/K7MP4X/teacher/key/SECRET", "'http://school.test:1'"),
        ("\x1b[2J%s", r"'\x1b[2J%s'"),
        ("x" * 5000, "'" + "x" * 98),
    ],
    ids=["port", "key", "escape", "long"],
)
def test_a_refused_form_logs_its_origin_and_host_as_text(browser, caplog, origin, logged):
    browser.client.post("/turn", base_url="http://school.test", headers={"Origin": origin})

    assert caplog.messages == [f"Refused a form: Origin {logged}, Host 'school.test'"]


@pytest.mark.parametrize("url", ["/", "/rounds", "/?seed=x", "/nowhere", "/static/nowhere.css"])
def test_headers(browser, url):
    headers = browser.open(url).headers

    assert headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Cache-Control"] == "no-store"


def test_static_files_last_whatever_the_cookie(browser):
    headers = browser.start("Bob").follow("link[rel=stylesheet]").headers

    assert "immutable" in headers["Cache-Control"]
    assert "Vary" not in headers


@pytest.mark.parametrize("path", ["site.css", "site.css?v=00000000", "00000000/site.css"])
def test_only_an_address_with_the_present_checksum_lasts(browser, path):
    assert browser.open(f"/static/{path}").headers["Cache-Control"] == "no-cache"


def test_a_change_to_an_imported_script_changes_every_scripts_address(browser, monkeypatch):
    def scripts(page):
        return {tag["src"] for tag in page.soup.select("script")}

    before, read = scripts(browser.open("/")), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda file: read(file) * (1 + (file.stem == "pace")))

    assert before
    assert not before & scripts(Browser().open("/"))


def test_our_files_types_do_not_depend_on_the_system(browser, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))
    types = {browser.open(f"/static/{file.name}").headers["Content-Type"] for file in STATIC}

    assert types == {
        f"{kind}; charset=utf-8" for kind in ("text/css", "text/javascript", "image/svg+xml")
    }


def test_error_pages_offer_a_way_back(browser):
    page = browser.open("/nowhere")

    assert (page.status, page.text("h1")) == (404, "Not Found")
    assert page.follow("main a").soup.select("#name-form")
    assert "GET" in browser.client.delete("/").headers["Allow"]


def test_a_crash_gets_the_sites_error_page(app):
    app.testing = False
    app.add_url_rule("/crash", view_func=lambda: 1 / 0)
    page = Browser(app).open("/crash")

    assert (page.status, page.text("main a")) == (500, "Back to the table")


@pytest.mark.parametrize(("action", "page"), [("/turn", "/"), ("/rounds/play", "/rounds")])
def test_reopening_a_forms_address_shows_its_page(browser, action, page):
    assert browser.open(action).url == f"http://localhost{page}"


def test_two_different_answers_in_one_form_are_refused(browser):
    page = browser.start("Bob", cards=SAFE_TO_HIT).submit("#turn-form", choice=["hit", "stand"])

    assert (page.status, page.player.total) == (422, "Total: 5")
    assert "more than once" in page.error


def test_a_form_shorter_than_it_says_is_refused(browser):
    before = browser.start("Bob", cards=SAFE_TO_HIT)
    body = urlencode(HIT)
    response = browser.client.post(
        "/turn",
        data=body,
        content_type="application/x-www-form-urlencoded",
        environ_overrides={"wsgi.input_terminated": True, "CONTENT_LENGTH": str(len(body) + 1)},
    )

    assert (response.status_code, "cut off" in response.text) == (400, True)
    assert browser.open("/").html == before.html


@pytest.mark.parametrize(("over", "statuses"), [(0, (303, 200)), (1, (413, 414))])
def test_a_form_may_have_16_kb_and_a_query_8(browser, over, statuses):
    form = browser.client.post("/turn", data="x" * (16_384 + over))
    query = browser.client.get("/?" + "x" * (8_192 + over))

    assert (form.status_code, query.status_code) == statuses


def test_limits(browser):
    before = browser.start("Bob", cards=SAFE_TO_HIT)
    body = urlencode({**HIT, "padding": "x" * 16_384}).encode()
    undeclared = {
        "input_stream": io.BytesIO(body),
        "content_type": "application/x-www-form-urlencoded",
        "environ_overrides": {"wsgi.input_terminated": True, "CONTENT_LENGTH": ""},
    }

    for response in [browser.client.post("/turn", **how) for how in ({"data": body}, undeclared)]:
        assert response.status_code == 413
        assert "the limit is 16 KB" in response.text
    assert "the limit is 8 KB" in browser.open("/?seed=" + "9" * 9000).text("#problem")
    assert browser.open("/").html == before.html


@pytest.mark.parametrize(
    "environ",
    [
        {"QUERY_STRING": "seed=\xff"},
        {"PATH_INFO": "/\xff\0"},
        {"PATH_INFO": "//elsewhere.test/", "QUERY_STRING": "cookie-check"},
        {"HTTP_HOST": "a..b"},
        {"HTTP_HOST": "x" * 300},
        {"HTTP_HOST": "\xff["},
        {"HTTP_COOKIE": 'blackjack=\xff"\0;;='},
        {"CONTENT_LENGTH": "-1"},
        {"CONTENT_LENGTH": "9" * 5000},
        {"CONTENT_TYPE": "multipart/form-data; boundary=\xff"},
    ],
)
@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("POST", "/start")])
def test_broken_requests(app, environ, method, path):
    client = app.test_client(use_cookies=False)
    statuses = []
    with app.test_request_context(path, method=method, data=b"step=0&name=\xff") as context:
        request = {**context.request.environ, **environ}
    body = b"".join(client.application(request, lambda status, _: statuses.append(status)))

    assert statuses[0] < "500"
    assert b"<!doctype html>" in body


FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/blackjack"}


@pytest.mark.parametrize(("setting", "trusted"), [("", False), ("0", False), (" True ", True)])
def test_forwarded_headers_count_only_with_the_setting(monkeypatch, tmp_path, setting, trusted):
    monkeypatch.setenv("BLACKJACK_BEHIND_PROXY", setting)
    client = create_app({"DATA_DIR": tmp_path}).test_client()
    response = client.post("/start", data={"step": 0, "name": "Bob"}, headers=FORWARDED)

    assert response.location.startswith("/blackjack/") == trusted
    assert ("Secure" in response.headers["Set-Cookie"]) == trusted


@pytest.mark.parametrize(
    ("method", "url"), [("GET", "/"), ("GET", "/?" + "x" * 9000), ("POST", "/start")], ids=range(3)
)
def test_a_host_that_is_not_trusted_is_a_bad_request(app, method, url):
    app.config["TRUSTED_HOSTS"] = ["localhost"]
    headers = {"Host": "elsewhere.test", "Origin": "http://elsewhere.test"}

    assert app.test_client().open(url, method=method, headers=headers).status_code == 400
    assert Browser(app).open("/").status == 200


@pytest.mark.parametrize("part", [states.alone, states.in_class, states.rehearsing])
@pytest.mark.slow
def test_every_link_keeps_the_proxys_prefix(part):
    app = Browser(seed=1).app
    app.config["SESSION_COOKIE_PATH"] = "/"
    app.wsgi_app = mounted_at_a_prefix(app.wsgi_app)
    for name, page in part(app):
        for attribute in ("href", "src", "action", "formaction", "data-source"):
            for tag in page.soup.select(f"[{attribute}]"):
                link = tag[attribute].removeprefix("http://localhost")
                assert link.startswith(("/blackjack/", "#", "data:")), name


def mounted_at_a_prefix(site):
    """Serve a site as a proxy would, but take addresses without the prefix too."""

    def proxy(environ, start_response):
        path = environ["PATH_INFO"].removeprefix("/blackjack")
        return site(environ | {"SCRIPT_NAME": "/blackjack", "PATH_INFO": path}, start_response)

    return proxy


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_host_with_an_underscore_is_told_the_cause(app, method):
    headers = {"Host": "maths_lab:8000", "Origin": "http://maths_lab:8000"}
    answer = app.test_client().open("/start", method=method, headers=headers)

    assert (answer.status_code, "no underscore" in answer.text) == (400, True)
    assert app.test_client().get("/healthz", headers=headers).status_code == 200


def test_an_emptied_cookie_header_is_told_the_cause_and_gets_no_cookie(app, lesson):
    client = app.test_client(use_cookies=False)
    link = lesson.controls().find("#private-link")["href"]
    for method, url in [("GET", "/class"), ("GET", lesson.url), ("GET", link), ("POST", "/start")]:
        answer = client.open(url, method=method, headers={"Cookie": ""}, data={"name": "Bob"})

        assert (answer.status_code, "another site in the same domain" in answer.text) == (400, True)
        assert "Set-Cookie" not in answer.headers
    with client.get("/static/site.css", headers={"Cookie": ""}) as style:
        assert style.status_code == 200


def test_each_prefix_of_one_site_gets_its_own_addresses(browser):
    for prefix in ("/a", "/b", "", "/a"):
        html = browser.client.get("/", base_url=f"http://localhost{prefix}").text

        assert set(re.findall(r'(?:href|src)="(.*?)/(?:static/|rounds)', html)) == {prefix}
