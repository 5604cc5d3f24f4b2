"""What a player can do, without HTTP: start a game, take a turn, see the game and review it."""
