"""The operator's jobs: backing up, restoring, the health check, purging, pruning and totals."""
