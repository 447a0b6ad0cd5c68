"""What every template can use."""

from flask import Flask, request
from markupsafe import Markup, escape

from webapp.game import Player, wording
from webapp.game.classic import DEALER_STANDS_ON, Hand
from webapp.game.notation import write_cards
from webapp.game.typed import printable
from webapp.web import notices, plot
from webapp.words import experiment, explain, figures, lab, numbers, rules, story


def percent(share: float, places: int = 1) -> str:
    return f"{share:.{places}%}"


def untranslated(line: str, words: str) -> str:
    """Mark a name or the words to type in a line, so that a browser's translation leaves them."""
    if not words or words not in line:
        return line
    before, words, after = map(escape, line.partition(words))
    return Markup(f'{before}<span translate="no">{words}</span>{after}')


def typed(field: str) -> str:
    """Return what was typed in a field, to show it again."""
    return printable(request.values.get(field, ""))


def narrate(hand: Hand) -> str:
    """Say what a screen reader hears first after a move: the cards that came, and the totals."""
    verb = "drew" if hand.moves else "got"

    def news(who: str, player: Player) -> str:
        new = " and ".join(card.long_name for card in player.get_hand() if card in hand.new_cards)
        total = player.get_hand_value()
        return f"{who} {verb} {new}, making {total}." if new else f"{who} stayed on {total}."

    if hand.moves and (not hand.ending or hand.player.is_bust()):
        return news("You", hand.player)
    return f"{news('You', hand.player)} {news('The dealer', hand.dealer)}"


def init_app(app: Flask) -> None:
    app.context_processor(lambda: {"notice": notices.current()})
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = jinja.keep_trailing_newline = True
    jinja.globals.update(
        DEALER_STANDS_ON=DEALER_STANDS_ON,
        PHRASES=rules.PHRASES,
        UNREADABLE=notices.UNREADABLE,
        experiment=experiment,
        explain=explain,
        figures=figures,
        lab=lab,
        story=story,
        typed=typed,
        wording=wording,
    )
    jinja.filters.update(
        bars=plot.bars,
        codes=write_cards,
        counted=numbers.counted,
        date=app.config["SOURCES"].date,
        marks=plot.marks,
        narration=narrate,
        percent=percent,
        share=numbers.share,
        signed=numbers.signed,
        thousands="{:,}".format,
        untranslated=untranslated,
    )
