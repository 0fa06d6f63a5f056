"""Arithmetic on a number for each bit of a word, in the processor's vector instructions."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

from boulevard.solver.compiled import Record

EVERY_LANE = -1
NODE_LANE = 63
"""The lane in which the solver plays out a node as it is."""

_NUMBER = ir.IntType(32)
_HALF = ir.VectorType(_NUMBER, 32)  # Of the lanes, so that each number can test a bit of its own.


def _in_every_lane(builder: Any, number: Any) -> Any:
    zeros = ir.Constant(_HALF, None)
    first = builder.insert_element(zeros, builder.trunc(number, _NUMBER), _NUMBER(0))
    return builder.shuffle_vector(first, first, zeros)


def _emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
    sums, lanes, amount = values
    data = context.make_array(signature.args[0])(context, builder, sums).data
    bits, zeros = ir.Constant(_HALF, [1 << bit for bit in range(32)]), ir.Constant(_HALF, None)
    for half in range(2):
        word = _in_every_lane(builder, builder.lshr(lanes, lanes.type(32 * half)))
        is_set = builder.icmp_unsigned("!=", builder.and_(word, bits), zeros)
        added = builder.select(is_set, _in_every_lane(builder, amount), zeros)
        place = builder.bitcast(builder.gep(data, [_NUMBER(32 * half)]), _HALF.as_pointer())
        builder.store(builder.add(builder.load(place, align=4), added), place, align=4)


def _typed(_context: Any, sums: Any, lanes: Any, amount: Any) -> Any:
    return numba.void(sums, numba.int64, numba.int64), _emit


add_in_lanes = cast(Callable[[Record, int, int], None], cast(Any, intrinsic)(_typed))
"""Adds an amount to those of 64 32-bit sums whose lanes are set."""
