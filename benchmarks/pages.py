"""Reading a page as a simulated player does."""

import re

FORM = re.compile(r'id="([\w-]+)-form"[^>]* action="(.*?)".*?name="step" value="(.*?)"', re.S)
MAIN_FORM = re.compile(r'id="(name|turn|again)-form"')


def next_form(html: str) -> tuple[str, dict[str, str]]:
    """Fill in the page's main form: hit below 15, and always play again."""
    kind, action, step = FORM.match(html, MAIN_FORM.search(html).start()).groups()
    if kind == "turn":
        total = int(re.findall(r'class="total">Total: (\d+)', html)[1])
        return action, {"step": step, "choice": "hit" if total < 15 else "stand"}
    return action, {"step": step, "choice": "yes", "name": "Sam"}
