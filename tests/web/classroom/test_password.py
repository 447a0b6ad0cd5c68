"""Only teachers teach: who is asked for the password, and what it opens."""

import ifaddr
import pytest
from werkzeug.test import Client

from lesson import Lesson
from support import ELSEWHERE, SECRET, contents
from webapp import create_app
from webapp.testing import Browser

OWN = "192.0.2.7"


@pytest.fixture(autouse=True)
def _interfaces(monkeypatch):
    addresses = [ifaddr.IP(OWN, 24, "wifi"), ifaddr.IP(("2001:db8::7", 0, 0), 64, "wifi")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wifi", "wifi", addresses)])


@pytest.fixture
def phone(app):
    return Browser(app, address=ELSEWHERE)


@pytest.mark.parametrize("form", ["#open-class-form", "#rehearse-form"])
def test_a_student_cannot_open_a_class_and_a_teacher_can(lesson, phone, form):
    lobby = phone.open("/class")
    assert "Private link" in lobby.text(f"{form} .hint")
    for guess in ("", "guess", lesson.password()[:-1]):
        refused = lobby.submit(form, password=guess)
        assert (refused.status, len(refused.soup.select(".error"))) == (422, 1)
    assert not phone.open("/class").soup.select("#taught")

    opened = refused.submit(form, password=lesson.password())
    assert opened.soup.select("#private-link")
    assert lesson.password()[:5] not in opened.html


@pytest.mark.parametrize(
    "typed", [str.upper, str.title, lambda text: text.replace(" ", ""), " ".join, "\t{}\n".format]
)
def test_case_and_spaces_do_not_matter_in_a_derived_password(lesson, phone, typed):
    page = phone.open("/class").submit("#open-class-form", password=typed(lesson.password()))

    assert page.status == 200


def test_it_follows_from_the_key_alone_and_is_neither_stored_nor_logged(lesson, tmp_path, caplog):
    def password_for(key):
        return Lesson(create_app({"SECRET_KEY": key, "DATA_DIR": tmp_path / key})).password()

    letters = lesson.password().replace(" ", "")
    assert not any(letters.encode() in file.read_bytes() for file in tmp_path.iterdir())
    assert letters[:5] not in caplog.text + str(contents(lesson.teacher))
    assert lesson.password() == password_for(SECRET) != password_for("another")
    assert letters == "xtrttqrbcv"  # Teachers remember it, so no release may change it.


@pytest.mark.parametrize(
    ("peer", "host", "header", "is_asked"),
    [
        ("127.0.0.1", "localhost:8000", None, False),
        ("127.0.0.1", "127.0.0.1:8000", None, False),
        ("::1", "[::1]:8000", None, False),
        ("::ffff:127.0.0.1", "LOCALHOST", None, False),
        (OWN, f"{OWN}:8000", None, False),
        ("2001:db8::7", "[2001:db8::7]", None, False),
        (ELSEWHERE, f"{OWN}:8000", None, True),
        (ELSEWHERE, "localhost", None, True),
        (f"::ffff:{ELSEWHERE}", "localhost", None, True),
        (None, "localhost", None, True),
        ("127.0.0.1", "school.example", None, True),
        ("127.0.0.1", "localhost.example", None, True),
        ("127.0.0.1", ELSEWHERE, None, True),
        ("127.0.0.1", "localhost", "Forwarded", True),
        ("127.0.0.1", "localhost", "X-Forwarded-For", True),
        ("127.0.0.1", "localhost", "X-Forwarded-Proto", True),
    ],
)
def test_only_the_servers_own_computer_is_spared(app, peer, host, header, is_asked):
    client = Client(app)
    sent = {
        "base_url": f"http://{host}",
        "headers": {header: "127.0.0.1"} if header else {},
        "environ_base": {"REMOTE_ADDR": peer} if peer else {},
    }

    assert ('type="password"' in client.get("/class", **sent).text) == is_asked
    assert client.post("/class/open", **sent).status_code == (422 if is_asked else 303)


def test_behind_a_proxy_no_computer_is_spared_and_the_hint_says_what_to_set(tmp_path):
    app = create_app({"SECRET_KEY": SECRET, "DATA_DIR": tmp_path, "BEHIND_PROXY": True})
    refused = Browser(app).open("/class").submit("#open-class-form")

    assert refused.status == 422
    assert "BLACKJACK_CLASS_PASSWORD" in refused.text("#open-class-form .hint")


def test_a_browsers_own_site_spares_it_whatever_the_environment(monkeypatch):
    monkeypatch.setenv("BLACKJACK_BEHIND_PROXY", "1")
    monkeypatch.setenv("BLACKJACK_CLASS_PASSWORD", "secret")

    assert Lesson(Browser().app).controls().status == 200


def test_one_that_is_set_is_asked_of_everyone_and_never_shown(lesson, app, browser):
    derived, link = lesson.password(), lesson.private_link()
    app.config["CLASS_PASSWORD"] = "Sésame"
    for page, form in [(browser.open("/class"), "open-class"), (browser.open(link), "sign-in")]:
        for guess in ("guess", "sésame", derived):
            refused = page.submit(f"#{form}-form", password=guess)
            assert (refused.status, guess in refused.html) == (422, False)
        controls = refused.submit(f"#{form}-form", password="Sésame ")

        assert controls.soup.select("#private-link, #teachers-password") == [
            controls.find("#private-link")
        ]
        assert "Sésame" not in controls.html


def test_one_that_is_set_to_spaces_is_not_set(app, phone):
    app.config["CLASS_PASSWORD"] = " "

    assert phone.open("/class").submit("#open-class-form", password=" ").status == 422


def test_the_derived_one_is_shown_only_in_the_private_links_fold(lesson):
    shown = lesson.controls().find("details[data-private]:not([open]) #teachers-password").text
    others = [lesson.board(), lesson.teacher.open("/class"), lesson.join("Sam", lesson.teacher)]

    assert [page.url for page in others if shown in page.html] == []


def test_a_private_link_gives_nothing_away_until_the_password_is_right(lesson, phone):
    lesson.join("Zebedee")
    link = lesson.controls().submit("#label-form", label="Period 3").find("#private-link")["href"]
    form = phone.open(link)
    refused = form.submit("#sign-in-form", password="guess")
    reopened = phone.open(refused.url)

    for page in (form, refused, reopened):
        assert page.soup.select("#sign-in-form [name=password]")
        assert not any(secret in page.html for secret in ("Zebedee", "Period 3"))
        assert phone.open(f"{lesson.url}/teacher").status == 403
    controls = refused.submit("#sign-in-form", password=lesson.password())
    assert controls.text("#roster bdi") == "Zebedee"
    assert controls.url == phone.open(link).url == f"http://localhost{lesson.url}/teacher"


def test_the_password_is_not_enough_without_the_present_link(lesson, phone):
    form = phone.open(lesson.private_link())
    lesson.controls().submit("#new-link-form")

    assert form.submit("#sign-in-form", password=lesson.password()).status == 403
    assert phone.open(f"{lesson.url}/teacher").status == 403


def test_the_next_person_at_a_lectern_gets_nothing_from_its_history(lesson, phone):
    link = lesson.private_link()
    controls = phone.open(link).submit("#sign-in-form", password=lesson.password())
    controls.submit("#sign-out-form")

    assert phone.open(link).soup.select("#sign-in-form")
    assert controls.submit("#delete-form").status == controls.follow("#export-link").status == 403


def test_signing_in_without_cookies_says_so(lesson, phone):
    phone.client = Client(phone.app, use_cookies=False)
    page = phone.open(lesson.private_link()).submit("#sign-in-form", password=lesson.password())

    assert "did not send the cookie" in page.text("#notice")
    assert page.soup.select("#sign-in-form")


@pytest.mark.parametrize("address", ["127.0.0.1", ELSEWHERE])
def test_opening_the_link_leaves_an_unreadable_cookie_as_it_is(lesson, app, address):
    browser = Browser(app, address=address)
    browser.client.set_cookie("blackjack", "signed-by-another-key")
    form = browser.open(lesson.private_link())
    assert browser.client.get_cookie("blackjack").value == "signed-by-another-key"

    typed = {"password": lesson.password()} if address == ELSEWHERE else {}
    assert form.submit("#sign-in-form", **typed).text("#class-code") == lesson.code


@pytest.mark.parametrize("path", ["teacher", "teacher/export.csv", "teacher/key/cut-off"])
def test_a_teachers_403_leads_to_class_and_says_how_to_get_back_in(lesson, phone, path):
    page = phone.open(f"{lesson.url}/{path}")

    assert (page.status, [link["href"] for link in page.soup.select("main a")]) == (403, ["/class"])
    assert "get back in" in page.text("#problem")
