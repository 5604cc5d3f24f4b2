"""The commands: battleship, battleserver and battleplayer. Each is a `main(argv) -> int`."""
