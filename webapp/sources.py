"""Where a site gets chance and the time from. `webapp.testing` has a kind that repeats."""

import base64
import random
import time
from datetime import datetime, tzinfo


class Sources:
    rng: random.Random = random.SystemRandom()
    zone: tzinfo | None = None  # The server's own.

    def now(self) -> int:
        return int(time.time())

    def token(self) -> str:
        """Return 128 bits that nobody can guess, as text that fits in an address."""
        return base64.urlsafe_b64encode(self.rng.randbytes(16)).decode().rstrip("=")

    def short_seed(self) -> int:
        return self.rng.randrange(1_000_000)

    def daily_seed(self) -> int:
        """Return today's date as a number, such as 20261227."""
        return int(f"{datetime.fromtimestamp(self.now(), self.zone):%Y%m%d}")

    def date(self, seconds: int) -> str:
        return in_words(datetime.fromtimestamp(seconds, self.zone))


def in_words(day: datetime) -> str:
    return f"{day.day} {day:%B %Y}"


def day_of_seed(seed: int) -> str:
    """Name the day whose daily seed this is. It is blank for any other seed."""
    try:
        return in_words(datetime.strptime(str(seed), "%Y%m%d")) if seed > 20000000 else ""
    except ValueError:
        return ""
