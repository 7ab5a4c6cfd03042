"""Waiting for what another process does."""
import time

PATIENCE = 30


def wait_for(read, wanted=bool):
    """Returns what `read` gives, once that equals `wanted` or, if that is a function, satisfies it."""
    deadline = time.monotonic() + PATIENCE
    while True:
        value = read()
        if wanted(value) if callable(wanted) else value == wanted:
            return value
        if time.monotonic() > deadline:
            raise AssertionError(f"waited for {wanted!r}, and last saw {value!r}")
        time.sleep(0.02)
