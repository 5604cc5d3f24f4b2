"""The parts of battleplayer: the server's command, its process, its replies, and the match."""
