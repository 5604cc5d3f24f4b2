"""The SQL scripts that create the schema or migrate it. schema.sql says how to change them."""

from pathlib import Path

SCHEMA = Path(__file__).with_name("schema.sql")
# `MIGRATIONS[n]` is the first script to run on a database of version n. An empty database has
# version 0, and needs only `SCHEMA`. The length of this list is the latest version.
MIGRATIONS = [SCHEMA, *sorted(SCHEMA.with_name("migrations").glob("*.sql"))]
