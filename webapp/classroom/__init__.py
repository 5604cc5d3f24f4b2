"""People's files as they arrive: bytes, folders and zips in, and a spreadsheet of results out."""
