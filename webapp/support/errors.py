"""The error that ends a command, and the exit codes of all the commands."""

FAILED = 1
USAGE_ERROR = 2
INTERRUPTED = 130


class CommandError(Exception):
    """Ends the command with one line on standard error, and with `status` as the exit code."""

    def __init__(self, message: str, status: int = USAGE_ERROR) -> None:
        super().__init__(message)
        self.status = status
