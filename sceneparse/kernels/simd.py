"""Vectors for numba, which cannot keep sums in registers or vectorise short rows by itself.

Arrays are addressed by flat index and must be contiguous. A uint16 array holds bfloat16, and its
vectors are float32. Nothing here checks bounds.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 16 if binding.get_host_cpu_features().get("avx512f") else 8

_INT = ir.IntType(32)
_INTS = ir.VectorType(_INT, LANES)
_MASK = ir.VectorType(ir.IntType(1), LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)


class Vector(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = types.float32 if element == types.uint16 else element
        super().__init__(f"Vector({self.element})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(
            manager, vector, ir.VectorType(manager.lookup(vector.element).get_value_type(), LANES)
        )


def _spelling(vector: ir.VectorType) -> str:
    return f"v{LANES}{vector.element.intrinsic_name}"


def _call(builder: Any, name: str, result: ir.Type, *arguments: Any, **options: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments, **options)


def intrinsic(builder: Any, name: str, *vectors: Any) -> Any:
    return _call(builder, f"llvm.{name}.{_spelling(vectors[0].type)}", vectors[0].type, *vectors)


def _all(vector: ir.VectorType, value: float) -> ir.Constant:
    return ir.Constant(vector, [value] * LANES)


def repeated(builder: Any, scalar: Any) -> Any:
    empty = ir.Constant(ir.VectorType(scalar.type, LANES), ir.Undefined)
    return builder.shuffle_vector(builder.insert_element(empty, scalar, _INT(0)), empty, _all(_INTS, 0))


def _first(builder: Any, count: Any) -> Any:
    return builder.icmp_signed(
        "<", ir.Constant(_INTS, list(range(LANES))), repeated(builder, builder.trunc(count, _INT))
    )


def address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> tuple[Any, ir.VectorType]:
    stored = ir.VectorType(context.get_data_type(kind.dtype), LANES)
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), stored.as_pointer()), stored


def _widened(builder: Any, stored: Any) -> Any:
    if not isinstance(stored.type.element, ir.IntType):
        return stored
    return builder.bitcast(builder.shl(builder.zext(stored, _INTS), _all(_INTS, 16)), _FLOATS)


def _narrowed(builder: Any, vector: Any, stored: ir.VectorType) -> Any:
    if not isinstance(stored.element, ir.IntType):
        return vector
    rounded = builder.add(builder.bitcast(vector, _INTS), _all(_INTS, 0x8000))
    return builder.trunc(builder.lshr(rounded, _all(_INTS, 16)), stored)


def _store_first(builder: Any, pointer: Any, count: Any, values: Any) -> None:
    name = f"llvm.masked.store.{_spelling(values.type)}.p0"
    _call(builder, name, ir.VoidType(), values, pointer, _INT(1), _first(builder, count))


def operation(typing: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """An intrinsic from a function that gives its signature, and one that builds its code."""

    def decorate(build: Callable[..., Any]) -> Any:
        def stub() -> None:
            raise NotImplementedError(f"{build.__name__} runs only inside numba")

        type_callable(stub)(lambda context: typing)
        arity = typing.__code__.co_argcount
        lower_builtin(stub, *[types.Any] * arity)(
            lambda context, builder, signature, values: build(context, builder, signature.args, *values)
        )
        return stub

    return decorate


@operation(lambda array, index: Vector(array.dtype)(array, types.intp))
def load(context: Any, builder: Any, kinds: Any, array: Any, index: Any) -> Any:
    return _widened(builder, builder.load(address(context, builder, kinds[0], array, index)[0], align=1))


@operation(lambda array, index, count: Vector(array.dtype)(array, types.intp, types.intp))
def load_first(context: Any, builder: Any, kinds: Any, array: Any, index: Any, count: Any) -> Any:
    """Reads at most `count` values. The other lanes are zero."""
    pointer, stored = address(context, builder, kinds[0], array, index)
    name = f"llvm.masked.load.{_spelling(stored)}.p0"
    return _widened(
        builder, _call(builder, name, stored, pointer, _INT(1), _first(builder, count), _all(stored, 0))
    )


@operation(lambda array, index, vector: types.none(array, types.intp, vector))
def store(context: Any, builder: Any, kinds: Any, array: Any, index: Any, vector: Any) -> Any:
    pointer, stored = address(context, builder, kinds[0], array, index)
    builder.store(_narrowed(builder, vector, stored), pointer, align=1)
    return context.get_dummy_value()


@operation(lambda array, index, count, vector: types.none(array, types.intp, types.intp, vector))
def store_first(
    context: Any, builder: Any, kinds: Any, array: Any, index: Any, count: Any, vector: Any
) -> Any:
    pointer, stored = address(context, builder, kinds[0], array, index)
    _store_first(builder, pointer, count, _narrowed(builder, vector, stored))
    return context.get_dummy_value()


@operation(lambda array, index, count, vector: types.none(array, types.intp, types.intp, vector))
def store_bytes(
    context: Any, builder: Any, kinds: Any, array: Any, index: Any, count: Any, vector: Any
) -> Any:
    """As store_first, for small whole numbers and a uint8 array."""
    pointer, stored = address(context, builder, kinds[0], array, index)
    _store_first(builder, pointer, count, builder.trunc(builder.fptosi(vector, _INTS), stored))
    return context.get_dummy_value()


@operation(lambda like, value: Vector(like.dtype)(like, Vector(like.dtype).element))
def splat(context: Any, builder: Any, kinds: Any, like: Any, value: Any) -> Any:
    """`value` in every lane, of the type that `like` loads as."""
    return repeated(builder, value)


@operation(lambda a, b, c: a(a, b, c))
def multiply_add(context: Any, builder: Any, kinds: Any, a: Any, b: Any, c: Any) -> Any:
    return intrinsic(builder, "fmuladd", a, b, c)


@operation(lambda a, b: a(a, b))
def larger(context: Any, builder: Any, kinds: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@operation(lambda a, b: types.uint32(a, b))
def exceeds(context: Any, builder: Any, kinds: Any, a: Any, b: Any) -> Any:
    """A bit for each lane where a > b, or a is NaN: as in PyTorch, a NaN wins and spreads."""
    wins = builder.or_(builder.fcmp_ordered(">", a, b), builder.fcmp_unordered("uno", a, a))
    return builder.zext(builder.bitcast(wins, ir.IntType(LANES)), _INT)


@operation(lambda count: types.uint32(types.intp))
def first_lanes(context: Any, builder: Any, kinds: Any, count: Any) -> Any:
    return builder.zext(builder.bitcast(_first(builder, count), ir.IntType(LANES)), _INT)


@operation(lambda bits, a, b: a(types.uint32, a, b))
def choose(context: Any, builder: Any, kinds: Any, bits: Any, a: Any, b: Any) -> Any:
    """a in the lanes whose bit is set, else b."""
    return builder.select(builder.bitcast(builder.trunc(bits, ir.IntType(LANES)), _MASK), a, b)


@operation(lambda vector: vector.element(vector))
def lane_sum(context: Any, builder: Any, kinds: Any, vector: Any) -> Any:
    name, element = f"llvm.vector.reduce.fadd.{_spelling(vector.type)}", vector.type.element
    return _call(builder, name, element, element(-0.0), vector, fastmath=("reassoc",))


@operation(lambda vector: vector.element(vector))
def lane_max(context: Any, builder: Any, kinds: Any, vector: Any) -> Any:
    name = f"llvm.vector.reduce.fmax.{_spelling(vector.type)}"
    return _call(builder, name, vector.type.element, vector, fastmath=("nnan",))


@operation(lambda vector: vector(vector))
def exp(context: Any, builder: Any, kinds: Any, x: Any) -> Any:
    """For x of 0 or less. In float32 it bottoms out at e^-60, because denormal numbers are slow."""
    if x.type != _FLOATS:
        return intrinsic(builder, "exp", x)
    x = builder.select(builder.fcmp_ordered("<", x, _all(_FLOATS, -60)), _all(_FLOATS, -60), x)
    twos = intrinsic(builder, "rint", builder.fmul(x, _all(_FLOATS, 1 / math.log(2))))
    rest = intrinsic(builder, "fmuladd", twos, _all(_FLOATS, -math.log(2)), x)
    series = _all(_FLOATS, 1 / math.factorial(6))
    for power in reversed(range(6)):
        series = intrinsic(builder, "fmuladd", series, rest, _all(_FLOATS, 1 / math.factorial(power)))
    exponent = builder.add(builder.fptosi(twos, _INTS), _all(_INTS, 127))
    return builder.fmul(series, builder.bitcast(builder.shl(exponent, _all(_INTS, 23)), _FLOATS))


def _arithmetic(symbol: Callable[..., Any], instruction: str) -> None:
    type_callable(symbol)(lambda context: lambda a, b: a if isinstance(a, Vector) and a == b else None)
    lower_builtin(symbol, Vector, Vector)(
        lambda context, builder, signature, values: getattr(builder, instruction)(*values)
    )


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
