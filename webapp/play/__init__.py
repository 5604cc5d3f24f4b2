"""The use cases, without HTTP: start a game, take a turn, see it from one side, review it."""
