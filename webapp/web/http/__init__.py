"""What every request passes through: sessions, idempotency keys, errors, rate limits and logs."""
