"""The courses' sample runs, to the character."""

TIFFANY_CARDS = "7C,2S,QC,3S,9S,8H"
TIFFANY = """\
Dealer's hand: Queen of Clubs, 3 of Spades
Total: 13
Tiffany's hand: 7 of Clubs, 2 of Spades
Total: 9
hit or stand? hit
Tiffany's hand: 7 of Clubs, 2 of Spades, 9 of Spades
Total: 18
hit or stand? hit
Tiffany's hand: 7 of Clubs, 2 of Spades, 9 of Spades, 8 of Hearts
Total: 26
Tiffany busts!
"""

# For each seed: what two rounds print, and then a declaration.
ROUNDS = {
    5: """\
Player's cards: 9 of Hearts and 4 of Hearts
Dealer's cards: 7 of Spades and 7 of Diamonds
Dealer won the round
Player's cards: 6 of Hearts and 9 of Diamonds
Dealer's cards: 7 of Clubs and 8 of Hearts
Dealer won the round
The score is now 0 to 2
The score is 0 to 2
Dealer Wins!
""",
    8: """\
Player's cards: Q of Spades and 10 of Hearts
Dealer's cards: 2 of Clubs and K of Spades
Player Bust!
Dealer won the round
Player's cards: A of Clubs and 10 of Diamonds
Dealer's cards: K of Diamonds and 6 of Hearts
Dealer won the round
The score is now 0 to 2
The score is 0 to 2
Dealer Wins!
""",
    15: """\
Player's cards: 8 of Hearts and 4 of Diamonds
Dealer's cards: 9 of Hearts and J of Spades
Dealer won the round
Player's cards: Q of Hearts and 9 of Spades
Dealer's cards: A of Spades and K of Hearts
Blackjack!
Player won the round
The score is now 1 to 1
The score is 1 to 1
It's a Tie!
""",
}
