"""`battleship contest`: checks the teams' servers, plays their players, and gives the points."""
