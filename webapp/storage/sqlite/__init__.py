"""The database file: connections, transactions, the schema and its migrations."""
