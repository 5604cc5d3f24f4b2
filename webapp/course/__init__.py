"""What a teacher needs: read uploaded files, mark submissions and write sample game files."""
