"""Real games in a real browser."""

from playwright.sync_api import expect

from samples import ROUNDS
from states import ELEVEN_CARDS, LONGEST_NAME
from support import tap


def start(tab, cards, name="Bob"):
    tab.goto(f"/?cards={cards}")
    tab.fill("[name=name]", name)
    press(tab, "Enter")
    return tab


def press(tab, key):
    with tab.expect_navigation():
        tab.keyboard.press(key)


def focused(tab):
    return tab.locator(":focus")


def test_a_game_with_buttons_shortcuts_and_a_typed_stand(new_tab):
    tab = start(new_tab(), "2S 3S KH 7H 4S KS")
    tap(tab, "Hit")
    press(tab, "h")
    tab.focus("#choice-field")
    tab.keyboard.type("stand")
    press(tab, "Enter")
    expect(tab.locator("#player .total")).to_have_text("Total: 19")
    expect(tab.locator("#result")).to_have_text("Bob wins!")

    press(tab, "y")
    press(tab, "s")
    press(tab, "n")
    expect(tab.locator("#summary dd").first).to_have_text("2")


def test_a_double_click_across_two_pages_is_one_move(new_tab):
    tab = start(new_tab(), "2S 3S KH 7H 4S 5S")
    tab.clock.install(time=0)
    tab.clock.pause_at(1000)
    box = tab.locator("[value=hit]").bounding_box()
    tap(tab, "Hit")
    tab.evaluate("addEventListener('submit', () => sessionStorage.sent = 'yes')")
    tab.mouse.click(box["x"] + 20, box["y"] + 20)
    assert tab.evaluate("sessionStorage.sent") is None

    tab.clock.resume()
    tap(tab, "Hit")
    expect(tab.locator("#player .total")).to_have_text("Total: 14")


def test_back_to_a_page_with_an_error_shows_the_present_state(new_tab):
    tab = start(new_tab(), "2S 3S KH 7H 4S", name="Mary Ann")
    tab.fill("[name=name]", "Mary")
    press(tab, "Enter")
    tab.go_back()

    expect(tab.locator("#player .hand")).to_contain_text("Mary's hand")


def test_shortcuts_can_be_switched_off(new_tab):
    tab = start(new_tab(), "2S 3S KH 7H 4S")
    tab.uncheck("#shortcuts")
    tab.reload()
    tab.evaluate("addEventListener('submit', () => sessionStorage.sent = 'yes')")
    tab.keyboard.press("h")

    assert tab.evaluate("sessionStorage.sent") is None


def test_by_keyboard_alone_with_the_news_in_focus(new_tab):
    tab = new_tab()
    tab.goto("/?cards=2S 9S KH 6H 8S 9H")
    for _ in range(10):
        tab.keyboard.press("Tab")
        if focused(tab).get_attribute("name") == "name":
            break
    tab.keyboard.type("Bob")
    press(tab, "Enter")
    expect(focused(tab)).to_contain_text("You got 2 of Spades and 9 of Spades, making 11.")

    for tabs, heard in [
        (1, "You drew 8 of Spades, making 19."),
        (2, "The dealer drew 9 of Hearts, making 25. Dealer busts! Bob wins!"),
        (2, "Thanks for playing, Bob"),
    ]:
        for _ in range(tabs):
            tab.keyboard.press("Tab")
        press(tab, "Enter")
        expect(focused(tab)).to_contain_text(heard)


def test_both_games_without_javascript(new_tab):
    tab = start(new_tab(java_script_enabled=False), "KS 9S KH 8H")
    tap(tab, "Stand")
    expect(tab.locator("#result")).to_have_text("Bob wins!")

    tab.goto("/rounds?seed=5")
    tab.fill("[name=n]", "2")
    tap(tab, "Play")
    tap(tab, "Declare the winner")
    assert tab.text_content("#transcript") == ROUNDS[5].strip()


def test_on_a_phone_the_buttons_stay_put_and_no_keyboard_opens(new_tab):
    tab = start(new_tab(360, 640, is_mobile=True, has_touch=True), ELEVEN_CARDS, LONGEST_NAME)
    places = []
    for label in ["Hit"] * 9 + ["Stand", "Yes"]:
        places.append(tab.locator(".question button").first.bounding_box())
        assert tab.evaluate("[scrollY, document.activeElement.tagName]") == [0, "DIV"]
        tap(tab, label)

    assert all(place == places[0] for place in places)
    assert places[0]["y"] + places[0]["height"] <= 640


def test_only_a_new_card_moves_and_only_if_motion_is_welcome(new_tab):
    names = "cards => cards.map(card => getComputedStyle(card).animationName)"
    for motion, last in [("no-preference", "deal"), ("reduce", "none")]:
        tab = start(new_tab(reduced_motion=motion), "2S 3S KH 7H 4S")
        tap(tab, "Hit")

        assert tab.locator(".card").evaluate_all(names) == ["none"] * 4 + [last]


def test_a_first_visit_is_small_and_moves_fetch_nothing_again(new_tab):
    fetched = """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
        .map(entry => entry.transferSize).filter(Boolean)"""
    tab = new_tab()
    tab.goto("/")
    assert 10_000 < sum(tab.evaluate(fetched)) < 50_000

    start(tab, "2S 3S KH 7H 4S")
    for label in ["Hit", "Stand", "Yes"]:
        tap(tab, label)
        assert len(tab.evaluate(fetched)) == 1


def test_another_sites_form_is_refused(new_tab, server):
    tab = start(new_tab(), "2S 3S KH 7H 4S")
    form = f"""<form action="http://hall.test:{server.port}/start" method="post">
        <input name="step" value="0"><input name="name" value="Eve"><button>Go</button></form>"""
    tab.route("**/trap", lambda route: route.fulfill(body=form, content_type="text/html"))
    tab.goto(f"http://elsewhere.test:{server.port}/trap")
    tap(tab, "Go")
    expect(tab.locator("#problem")).to_contain_text("sent from another site")

    tab.goto("/")
    expect(tab.locator("#player .hand")).to_contain_text("Bob's hand")
