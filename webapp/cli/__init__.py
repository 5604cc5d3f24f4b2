"""`battleship`, `battleserver` and `battleplayer`. They only parse flags and print."""
