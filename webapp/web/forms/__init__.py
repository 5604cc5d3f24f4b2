"""The forms that have fields of their own."""
