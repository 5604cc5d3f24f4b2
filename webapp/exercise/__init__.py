"""The programming exercise: battleserver, battleplayer and the protocol between them."""
