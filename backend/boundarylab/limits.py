"""What one request may ask for, and the error for a request that cannot be met."""

MAX_POINTS = 20_000
MAX_CLASSES = 10
MAX_CLUSTERS = 50
MAX_RESTARTS = 100
MAX_MEMBERS = 500
MAX_DEGREE = 6
MAX_RESOLUTION = 1024
MAX_COORDINATE = 1e30
MAX_NAME_LENGTH = 200
MAX_FILE_BYTES = 25 * 2**20
MAX_REQUEST_BYTES = 8 * 2**20
# Of a table that is kept with its scene. With its points it must fit a browser's storage, which is about 5 MB.
MAX_KEPT_COLUMNS = 200
MAX_KEPT_CELLS = 750_000
MAX_KEPT_BYTES = 3 * 2**20
FIT_SECONDS = 10.0
TABLE_SECONDS = 60.0


class RefusalError(ValueError):
    """Input that cannot be fitted or read. `field` names where, and `cause` says why in a person's words."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field = field
        self.cause = cause

    def within(self, field: str) -> "RefusalError":
        """The same refusal, of something that is part of `field`."""
        return type(self)(f"{field}.{self.field}", self.cause)

    def __reduce__(self) -> tuple[type["RefusalError"], tuple[str, str]]:
        return type(self), (self.field, self.cause)  # So that it can come back from a worker process.


class TooLargeError(RefusalError):
    """Input past a size limit."""


class ModelError(RefusalError):
    """A person's own model has failed."""


class InterruptionError(Exception):
    """A server raises this at a clock's checkpoint, to drop the work. It says nothing about the input."""
