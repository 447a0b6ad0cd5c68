from random import Random

from webapp.classroom.codes import new_code


def test_no_code_holds_a_rude_run():
    rng = Random(1)
    codes = {new_code(rng) for _ in range(30_000)}
    runs = {code[start : start + 3] for code in codes for start in range(4)}

    assert not runs & {"FCK", "KKK", "CNT", "WTF", "XXX", "DCK", "FKN", "TWT"}
    assert len(runs) > 0.98 * 18**3
