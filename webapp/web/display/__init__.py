"""Turns game data into what templates show: boards, cards and words."""
