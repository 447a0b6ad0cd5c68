"""Right programs for both handouts, from which the tests make other styles and wrong ones."""

CLASSIC = """
from blackjack import Deck, Player

def ask(prompt, first, second):
    while (answer := input(prompt)) not in (first, second):
        print(f"ERROR: Only enter '{first}' or '{second}'")
    return answer == first

def show(who):
    cards = ", ".join(f"{card.get_rank()} of {card.get_suit()}" for card in who.get_hand())
    print(f"{who.get_name()}'s hand: {cards}")
    print("Total:", who.get_hand_value())

def play_game():
    player.reset_hand(); dealer.reset_hand()
    deck.reset()
    deck.shuffle()
    for who in (player, player, dealer, dealer):
        who.hit_me(deck.draw_card())
    show(dealer)
    show(player)
    while not player.is_bust() and ask("hit or stand? ", "hit", "stand"):
        player.hit_me(deck.draw_card())
        show(player)
    while not player.is_bust() and dealer.get_hand_value() < 17:
        dealer.hit_me(deck.draw_card())
        show(dealer)
    lead = player.get_hand_value() - dealer.get_hand_value()
    if player.is_bust():
        print(name, "busts!")
    elif dealer.is_bust():
        print("Dealer busts!")
        print(name, "wins!")
    elif lead > 0:
        print(name, "wins!")
    elif lead < 0:
        print("Dealer wins!")
    else:
        print("Draw")

print("Welcome to Blackjack")
while " " in (name := input("Enter your name: ")):
    print("ERROR Must only be 1 word")
player, dealer, deck = Player(name), Player("Dealer"), Deck()
deck.shuffle()  # Needless, but not wrong.
play_game()
while ask("Would you like to play again (yes/no): ", "yes", "no"):
    play_game()
"""

# As a beginner writes it, with no dealer's turn and a file of scores.
BEGINNER = """
import blackjack
import time

def output_player(player):
    print(player.get_name() + "'s hand: ", end="")
    cards = player.get_hand()
    for i in range(len(cards)):
        print(cards[i], end=", " if i < len(cards) - 1 else "\\n")
    print("Total: " + str(player.get_hand_value()))

def choose(question, words):
    while True:
        try:
            print(question, end="")
            return words[words.index(input())]
        except:
            print("ERROR: Only enter '" + words[0] + "' or '" + words[1] + "'")

def play_game(player, dealer):
    deck = blackjack.Deck()
    deck.shuffle()
    for i in range(2):
        dealer.hit_me(deck.draw_card())
        player.hit_me(deck.draw_card())
        time.sleep(3)
    output_player(dealer)
    output_player(player)
    while choose("hit or stand? ", ["hit", "stand"]) == "hit":
        player.hit_me(deck.draw_card())
        output_player(player)
        if player.is_bust():
            print(player.get_name(), "busts!")
            print("Better luck next time \N{BLACK SPADE SUIT}")
            player.lose()
            break
    player.reset_hand()
    dealer.reset_hand()

if __name__ == "__main__":
    print("Welcome to Blackjack")
    name = input("Enter your name: ")
    while " " in name:
        print("ERROR Must only be 1 word")
        name = input("Enter your name: ")
    player = blackjack.Player(name)
    while True:
        play_game(player, blackjack.Player("Dealer"))
        if choose("Would you like to play again (yes/no): ", ["yes", "no"]) == "no":
            with open("scores.txt", "a+") as scores:
                print(name, player.get_score(), file=scores)
                scores.seek(0)
                print("High scores", scores.read(), sep="\\n")
            quit()
"""

ROUNDS = """
from webapp.game import deck

class BlackJack:
    def __init__(self):
        self.deck, self.score = deck(), [0, 0]
        self.deck.shuffle()

    def play_rounds(self, n=1):
        if 4 * n > len(self.deck.deck):
            print("NOT ENOUGH CARDS TO PLAY")
            return
        for _ in range(n):
            a, b, c, d = self.deck.deal_cards(4)
            print(f"Player's cards: {a} and {b}")
            print(f"Dealer's cards: {c} and {d}")
            player, dealer = a.rank + b.rank, c.rank + d.rank
            won = b > d if player == dealer else player > dealer
            if player > 21:
                won = False
                print("Player Bust!")
            elif dealer > 21:
                won = True
                print("Dealer Bust!")
            if won and player == 21:
                print("Blackjack!")
            if not won and dealer == 21:
                print("Dealer Blackjack!")
            print("Player" if won else "Dealer", "won the round")
            self.score[not won] += 1
        print("The score is now {} to {}".format(*self.score))

    def declare_winner(self):
        player, dealer = self.score
        print(f"The score is {player} to {dealer}")
        if player == dealer:
            print("It's a Tie!")
        else:
            print("Player Wins!" if player > dealer else "Dealer Wins!")
"""


def changed(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)
