"""Stored players, with their devices, secret links and idempotency keys."""
