"""A matrix product on one thread, for operands that fit its cache."""

from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils

from sceneparse.kernels import simd
from sceneparse.kernels.simd import LANES

# The sums of one tile fill three quarters of the vector registers.
ROWS, _VECTORS = LANES // 2, 3
COLUMNS = _VECTORS * LANES


@njit(error_model="numpy", _nrt=False)
def multiply(a: Any, b: Any, c: Any, strides: Any, rows: int, columns: int, depth: int, adds: bool) -> None:
    """c = a × b, or c += a × b. The strides are between a's rows, a's columns, b's rows and c's rows.

    It works in whole tiles of ROWS × COLUMNS, which all three arrays need room for. Unless it adds,
    c's rows may still be packed, because what one spills into the next is overwritten.
    """
    for column in range((columns - 1) // COLUMNS * COLUMNS, -1, -COLUMNS):
        for row in range(0, rows, ROWS):
            _tile(a[row * strides[0] :], b[column:], c[row * strides[3] + column :], strides, depth, adds)


@simd.operation(lambda a, b, c, strides, depth, adds: types.none(a, b, c, strides, types.intp, types.boolean))
def _tile(context: Any, builder: Any, kinds: Any, *arguments: Any) -> Any:
    a, b, c, strides, depth, adds = arguments
    a_row, a_column, b_row, c_row = cgutils.unpack_tuple(builder, strides)
    vector = ir.VectorType(context.get_data_type(kinds[2].dtype), LANES)

    def at(array: Any, kind: Any, row: Any, stride: Any, column: int) -> Any:
        index = builder.add(builder.mul(row, stride), depth.type(column * LANES))
        return simd.address(context, builder, kind, array, index)[0]

    tile = [(row, column) for row in range(ROWS) for column in range(_VECTORS)]
    targets = {place: at(c, kinds[2], depth.type(place[0]), c_row, place[1]) for place in tile}
    sums = {place: cgutils.alloca_once_value(builder, vector(None)) for place in tile}
    with cgutils.for_range(builder, depth) as loop:
        lines = [builder.load(at(b, kinds[1], loop.index, b_row, each), align=1) for each in range(_VECTORS)]
        first = builder.gep(
            context.make_array(kinds[0])(context, builder, a).data, [builder.mul(loop.index, a_column)]
        )
        for row in range(ROWS):
            scale = builder.load(builder.gep(first, [builder.mul(depth.type(row), a_row)]))
            for column, line in enumerate(lines):
                terms = simd.repeated(builder, scale), line, builder.load(sums[row, column])
                builder.store(simd.intrinsic(builder, "fmuladd", *terms), sums[row, column])
    with builder.if_then(adds):
        for place in tile:
            total = builder.fadd(builder.load(sums[place]), builder.load(targets[place], align=1))
            builder.store(total, sums[place])
    for place in tile:
        builder.store(builder.load(sums[place]), targets[place], align=1)
    return context.get_dummy_value()
