"""The robot behind `battleplayer`. It starts a server and plays against it."""
