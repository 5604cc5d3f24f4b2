"""The operator's jobs: backups, the health check, purging and totals."""
