"""What the classic handout prints in each of the check's runs, at the end of each stage."""

from webapp.check.dealing import ORDERS, as_dealt
from webapp.check.dialogue import Kind, Line, Place, Step
from webapp.check.free_text import FreeText
from webapp.check.sittings import SITTINGS, Deal, Sitting
from webapp.game import Deck, Player, classic, wording
from webapp.game.classic import Hand, Move
from webapp.game.notation import write_cards

WELCOME, NAME, OUTPUT, DEAL, AGAIN, TURN = STAGES = range(1, 7)


def scripts(sitting: Sitting, stage: int, strict: bool) -> list[list[Step]]:
    """Return the dialogue for each dealing order. They differ only in the first hand."""
    return [Script(sitting, order, stage, strict).steps for order in ORDERS]


class Script:
    """Unless it is `strict`, the dealer's turn and the result are free."""

    def __init__(self, sitting: Sitting, order: str, stage: int, strict: bool) -> None:
        self.stage, self.strict = stage, strict
        self.player, self.dealer = Player(sitting.name), Player(wording.DEALER)
        number = SITTINGS.index(sitting) + 1
        self.run = f", in run {number} of {len(SITTINGS)}" if number > 1 else ""
        self.steps: list[Step] = []
        self.move_to("before the first hand")
        self.expect(WELCOME, wording.WELCOME)
        if stage >= NAME:
            self.ask(NAME, wording.NAME_PROMPT, wording.NAME_ERROR, sitting.bad_names, sitting.name)
        if stage >= DEAL:
            first, *later = sitting.deals
            first = first._replace(deck=tuple(as_dealt(first.deck, order)))
            self.play([first, *later] if stage >= AGAIN else [first])
        goodbye = FreeText(self.player, may_show_hands=stage >= AGAIN)
        self.steps.append(Step(Line(Kind.END), self.place, goodbye, stage))

    def play(self, deals: list[Deal]) -> None:
        for number, deal in enumerate(deals, start=1):
            self.move_to(f"in hand {number}", link(deal))
            self.player, deck = Player(self.player.get_name()), Deck()
            deck.deck = list(deal.deck)
            self.expect(
                AGAIN if number > 1 else DEAL, *classic.deal(self.player, self.dealer, deck)
            )
            if self.stage >= TURN:
                self.play_turns(deal.moves, deck)
            if self.stage >= AGAIN:
                self.ask_again(deal.bad_replies, "yes" if number < len(deals) else "no")
        self.move_to(f"after hand {len(deals)}", self.place.link)

    def play_turns(self, moves: tuple[str, ...], deck: Deck) -> None:
        player, dealer = self.player, self.dealer
        for move in moves:
            self.question(TURN, wording.MOVE_PROMPT, move)
            if move == Move.HIT:
                self.expect(TURN, *classic.hit(player, deck))
            elif move != Move.STAND:
                self.expect(TURN, wording.MOVE_ERROR)
        if player.is_bust():  # That is the only result in the handout.
            self.expect(TURN, wording.busts(player))
        elif self.strict:
            self.expect(None, *classic.dealer_turn(player, dealer, deck))
            self.expect(None, *classic.settle(player, dealer).lines)

    def ask_again(self, bad_replies: tuple[str, ...], reply: str) -> None:
        result = FreeText(self.player) if self.stage == TURN and not self.strict else None
        self.ask(AGAIN, wording.AGAIN_PROMPT, wording.AGAIN_ERROR, bad_replies, reply, result)

    def ask(
        self,
        stage: int,
        prompt: str,
        error: str,
        bad_answers: tuple[str, ...],
        good_answer: str,
        free_text: FreeText | None = None,
    ) -> None:
        first, *others = *bad_answers, good_answer
        self.question(stage, prompt, first, free_text)
        for answer in others:
            self.expect(stage, error)
            self.question(stage, prompt, answer)

    def question(
        self, stage: int, prompt: str, answer: str, free_text: FreeText | None = None
    ) -> None:
        self.steps.append(Step(Line(Kind.QUESTION, prompt, answer), self.place, free_text, stage))

    def expect(self, stage: int | None, *texts: str) -> None:
        self.steps += [Step(Line(Kind.PRINTED, text), self.place, stage=stage) for text in texts]

    def move_to(self, name: str, link: str = "") -> None:
        self.place = Place(name + self.run, link)


def link(deal: Deal) -> str:
    """Return the practice link that names every card of a hand, in the order of our game."""
    hand = Hand("", deal.deck, [Move(move) for move in deal.moves if move in list(Move)])
    dealt = len(hand.player.get_hand()) + len(hand.dealer.get_hand())
    return f"/?cards={write_cards(deal.deck[:dealt], ',')}"
