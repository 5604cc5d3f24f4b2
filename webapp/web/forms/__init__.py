"""The forms that have fields of their own. Every form carries a CSRF token."""
