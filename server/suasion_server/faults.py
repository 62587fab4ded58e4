"""Reports a fault of ours without its message, which might quote the essay."""

import logging
import traceback

logger = logging.getLogger("suasion")


def log_fault(error: BaseException) -> str:
    """Logs where it happened, and returns a sentence for the writer."""
    name = type(error).__name__
    logger.error("%s at:\n%s", name, "".join(traceback.format_tb(error.__traceback__)).rstrip())
    return f"Suasion failed here ({name}). Please report it, with the output of `suasion doctor`."
