"""The programming exercise: battleserver, battleplayer and the protocol between them.

server      a program that hides a fleet and answers shots, such as battleserver
robot       battleplayer, which starts a server and shoots at its fleet
origin      the number of the first row and column in a shot: 0 or 1
convention  how a program writes a position: its origin, and the order of x and y
slip        a difference from the exercise under which a program still works
"""
