"""The strategies, which choose the next shot."""
