"""Class codes: easy to read off a projector, and found however they are typed."""

import re
from random import Random

from webapp.game.typed import plain

LENGTH = 6
# No look-alikes (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
CHARACTERS = "CDFHJKMNPRTWXY3479"
# Someone with a Cyrillic or Greek keyboard types the letters that look like those on the board.
SAME_SHAPE = str.maketrans("СНКМРТХУΗΚΜΝΡΤΧΥ", "CHKMPTXYHKMNPTXY")


def new_code(rng: Random) -> str:
    return "".join(rng.choice(CHARACTERS) for _ in range(LENGTH))


def clean_code(text: str) -> str:
    """Find the code in what was typed or pasted: "k7m-p4x", "Class K7MP4X", or a whole link."""
    text = plain(text).upper().translate(SAME_SHAPE)
    if link := re.search(r".*/CLASS(?:/|\?CODE=)(\w+)", text):
        return link[1]
    return re.sub(r"CLASS|CODE|[\W_]", "", text)
