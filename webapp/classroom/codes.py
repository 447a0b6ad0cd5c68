"""Class codes: easy to read off a projector, and found however they are typed."""

import re
from random import Random

from webapp.game.typed import plain

LENGTH = 6
# No look-alikes (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
CHARACTERS = "CDFHJKMNPRTWXY3479"
# Some runs read as rude words all the same.
RUDE = re.compile(
    "F[4X]?[CK][KNDR]|F[4X][KPT]|FFK|PHK|MF[KR]|KKK|XXX|WTF|[CK][4X]?NT|[CD][CXY]K|TW4?T|W4?NK|"
    "PRN|PR[CK]|[CK]R4?P|D4?MN|JRK|TRD|NKD|R4P|P3[DN]|J3W|KYK|CHNK|HRNY"
)
# Someone with a Cyrillic or Greek keyboard types the letters that look like those on the board.
SAME_SHAPE = str.maketrans("СНКМРТХУΗΚΜΝΡΤΧΥ", "CHKMPTXYHKMNPTXY")


def new_code(rng: Random) -> str:
    while True:
        code = "".join(rng.choice(CHARACTERS) for _ in range(LENGTH))
        if not RUDE.search(code):
            return code


def clean_code(text: str) -> str:
    """Find the code in what was typed or pasted: "k7m-p4x", "Class K7MP4X", or a whole link."""
    text = plain(text).upper().translate(SAME_SHAPE)
    if link := re.search(r".*/CLASS(?:/|\?CODE=)(\w+)", text):
        return link[1]
    return re.sub(r"CLASS|CODE|[\W_]", "", text)
