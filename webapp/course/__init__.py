"""Tools for a teacher: read uploaded files, mark submissions and write sample game files."""
