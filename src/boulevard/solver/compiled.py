"""Compiling with Numba, and the few machine instructions that Python has no words for."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic

from boulevard.solver.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])

Record = Any
"""One element of a NumPy record array. Compiled code gets it as a bare pointer, with no
reference to count, and finds each field at a fixed offset."""


def compiled(function: Function) -> Function:
    """Compiles a function that Python calls. It is cached, and runs without the GIL."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    options: Any = {"cache": os.access(cache_folder(), os.W_OK), "nogil": True}
    config: Any = numba.config
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder())
    try:
        return cast(Function, numba.njit(error_model="numpy", **options)(function))
    finally:
        config.CACHE_DIR = theirs


def inner(function: Function) -> Function:
    """Compiles a function that only compiled code calls."""
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """Compiles a function into each of its callers."""
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, values: emit(builder, values[0])

    return cast(Callable[[int], int], cast(Any, intrinsic)(typed))


count_bits = instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = instruction(lambda builder, word: builder.cttz(word, cgutils.true_bit))
"""The index of the lowest set bit of a word that is not 0."""
