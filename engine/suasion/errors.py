"""The two ways in which an analysis can fail."""


class RefusalError(ValueError):
    """A document that is not analysed. `status` is a stable code; the message tells the writer why."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status = status


class ModelError(RuntimeError):
    """A model that is missing, damaged or cannot run on the device asked for."""
