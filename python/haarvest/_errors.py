"""The exceptions and the warning for files. Bad arguments raise TypeError and ValueError."""

import errno
import inspect
import os
import warnings


class Error(OSError):
    """A file cannot be read, understood or written, or nothing can be learnt from the data."""


class InputError(Error):
    """Everything that is wrong with a data set, as one line for each problem in `problems`."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        shown, others = self.problems[:20], len(self.problems) - 20
        return "\n".join(shown + [f"and {others} more, in this error's `problems`"] * (others > 0))


class InputWarning(UserWarning):
    """Something in a file was passed over, assumed or could not be loaded."""


class MissingFileError(Error, FileNotFoundError):
    """An Error that is caught as FileNotFoundError too."""


def existing(path: str | bytes | os.PathLike[str]) -> str:
    """Returns the path as text, if there is such a file or folder."""
    name = os.fsdecode(path)
    if not os.path.lexists(name):
        raise MissingFileError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    return name


def warn(message: str) -> None:
    """Issues an InputWarning at the line that called this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
