"""A cache for slow results that a whole room may ask for in the same second."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def once(compute: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Like `functools.cache`, but threads that miss together wait for one computation."""
    results: dict[object, Result] = {}
    lock = threading.Lock()

    @wraps(compute)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = (args, *kwargs.items())
        if key not in results:
            with lock:
                if key not in results:
                    results[key] = compute(*args, **kwargs)
        return results[key]

    return cached
