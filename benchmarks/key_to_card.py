"""From a key to the next cards on screen, in Chromium, with and without a network's delay."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from harness import serving

MOVES = 60
# A frame callback runs just before the new cards are painted.
TIMER = """() => {
    window.times = [];
    let pressedAt;
    addEventListener("keydown", (event) => (pressedAt = event.timeStamp), true);
    addEventListener("pageswapped", () => {
        requestAnimationFrame(() => times.push(performance.now() - pressedAt));
    });
}"""

with serving() as site, sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for delay in (0, 100):
        tab = chromium.new_page(reduced_motion="reduce")
        tab.goto(f"http://127.0.0.1:{site.port}/")
        tab.fill("[name=name]", "Sam")
        tab.keyboard.press("Enter")
        tab.wait_for_selector("#turn-form")
        network = tab.context.new_cdp_session(tab)
        network.send("Network.enable")
        link = {
            "offline": False,
            "latency": delay,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        network.send("Network.emulateNetworkConditions", link)
        tab.evaluate(TIMER)
        for move in range(MOVES):
            tab.keyboard.press("21"[move % 2])  # Stand, then Yes.
            while len(times := tab.evaluate("times")) <= move:
                tab.wait_for_timeout(250)
        print(f"key to card with {delay} ms of latency: median {statistics.median(times):.0f} ms")
