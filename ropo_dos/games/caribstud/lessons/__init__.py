"""The screens that teach: the drill, the review and the trial of strategies.

Each takes the table's place until Esc, and none touches the player's money.
"""
