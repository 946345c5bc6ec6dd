"""The `haarvest` command of the wheel. It stands outside the package, so as not to wait for NumPy to load."""

import os
import signal
import sys


def main() -> None:
    """Replaces this process by the compiled program."""
    program = os.path.join(os.path.dirname(__file__), "haarvest", "bin", "haarvest")
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, sys.argv)
