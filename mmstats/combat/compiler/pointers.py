"""Records and their lists as numba sees them: each is one pointer, and a field costs one load."""

import operator
from typing import Any

from llvmlite import ir
from numba import from_dtype, types
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from mmstats.combat.setup.images import START
from mmstats.combat.state.lean import ZERO_WHEN_LEAN
from mmstats.combat.state.records import (
    Elsewhere,
    FixedList,
    InPlace,
    Number,
    Shape,
    SizedList,
    dtype_of,
    fields_of,
)
from mmstats.combat.state.whole_fight import Fight

IS_LEAN = "is_lean"
"""A constant that is given its value on linking."""
_BYTE, _WORD, _WIDE = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_POINTER = _BYTE.as_pointer()


class RecordPointer(types.Type):
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        super().__init__(kind.__name__)


class ListPointer(types.Type):
    """It points at the items of a list in place, and at the address and length of a table."""

    def __init__(self, shape: FixedList | SizedList, field: str) -> None:
        self.shape, self.field = shape, field
        super().__init__(f"{field}.{id(shape)}")


@register_model(RecordPointer)
@register_model(ListPointer)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _POINTER)


def type_of(shape: Shape, field: str = "") -> Any:
    if isinstance(shape, InPlace | Elsewhere):
        return RecordPointer(shape.kind)
    if isinstance(shape, FixedList | SizedList):
        return ListPointer(shape, field)
    return types.int64 if shape.dtype.kind == "i" else from_dtype(shape.dtype)


def _tagged(builder: Any, access: Any, field: str) -> Any:
    """Tell LLVM that only fields of the same name can be the same memory."""
    note = builder.module.add_metadata
    kind = note([field, note(["fields"]), _WIDE(0)])
    access.set_metadata("tbaa", note([kind, kind, _WIDE(0)]))
    return access


def _load(builder: Any, address: Any, stored: Any, field: str) -> Any:
    return _tagged(builder, builder.load(builder.bitcast(address, stored.as_pointer())), field)


def _store(builder: Any, address: Any, value: Any, field: str) -> None:
    _tagged(builder, builder.store(value, builder.bitcast(address, value.type.as_pointer())), field)


def _stored_type(shape: Shape) -> Any:
    return ir.DoubleType() if shape.dtype.kind == "f" else ir.IntType(8 * shape.dtype.itemsize)


def _read(builder: Any, shape: Shape, address: Any, field: str) -> Any:
    if isinstance(shape, Elsewhere):
        return builder.inttoptr(_load(builder, address, _WORD, field), _POINTER)
    if not isinstance(shape, Number):
        return address
    value = _load(builder, address, _stored_type(shape), field)
    return value if shape.dtype.itemsize == 8 else builder.sext(value, _WIDE)


def _write(
    context: Any, builder: Any, shape: Shape, address: Any, field: str, value: Any, given: Any
) -> None:
    if isinstance(given, types.Float) and shape.dtype.kind != "f":
        raise TypeError(f"{field} holds a whole number, and is given a float")
    value = context.cast(builder, value, given, type_of(shape, field))
    if isinstance(shape, Number):
        _store(
            builder,
            address,
            value if shape.dtype.itemsize == 8 else builder.trunc(value, _stored_type(shape)),
            field,
        )
    elif isinstance(shape, Elsewhere):
        _store(builder, address, builder.ptrtoint(value, _WORD), field)
    else:  # A copy, as vectors. It has no tag, since it touches every field.
        whole = ir.VectorType(_WORD, dtype_of(given.kind).itemsize // 4).as_pointer()
        builder.store(
            builder.load(builder.bitcast(value, whole), align=4), builder.bitcast(address, whole), align=4
        )


def _offset(builder: Any, address: Any, offset: Any) -> Any:
    return builder.gep(address, [offset], inbounds=True)


def _field(builder: Any, record: RecordPointer, address: Any, field: str) -> tuple[Shape, Any]:
    """There is one `Fight`. With its address a constant, it need not be passed or kept in a register."""
    shape, offset = fields_of(record.kind)[field]
    start = builder.inttoptr(_WORD(START), _POINTER) if record.kind is Fight else address
    return shape, _offset(builder, start, _WORD(offset))


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordPointer

    def generic_resolve(self, record: RecordPointer, field: str) -> Any:
        fields = fields_of(record.kind)
        return type_of(fields[field][0], field) if field in fields else None


@lower_getattr_generic(RecordPointer)
def _get_field(context: Any, builder: Any, record: RecordPointer, address: Any, field: str) -> Any:
    value = _read(builder, *_field(builder, record, address, field), field)
    if field not in ZERO_WHEN_LEAN.get(record.kind, ()):
        return value
    is_lean = builder.module.globals.get(IS_LEAN) or ir.GlobalVariable(builder.module, _BYTE, IS_LEAN)
    return builder.select(builder.trunc(builder.load(is_lean), ir.IntType(1)), _WIDE(0), value)


@lower_setattr_generic(RecordPointer)
def _set_field(context: Any, builder: Any, call: Any, values: Any, field: str) -> None:
    shape, address = _field(builder, call.args[0], values[0], field)
    _write(context, builder, shape, address, field, values[1], call.args[1])


def _item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    items, start = call.args[0], values[0]
    if isinstance(items.shape, SizedList):
        start = builder.inttoptr(_load(builder, start, _WORD, "table"), _POINTER)
    index = builder.trunc(context.cast(builder, values[1], call.args[1], types.int64), _WORD)
    # No index is negative, which lets WebAssembly fold a constant offset into the load.
    return _offset(
        builder, start, builder.mul(index, _WORD(items.shape.item.dtype.itemsize), flags=["nuw", "nsw"])
    )


def _typed(operation: Any, first: type, result: Any) -> None:
    class Template(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            return signature(result(given[0]), *given) if given and isinstance(given[0], first) else None

    infer_global(operation)(Template)


_typed(operator.getitem, ListPointer, lambda items: type_of(items.shape.item, items.field))
_typed(operator.setitem, ListPointer, lambda _: types.none)
_typed(len, ListPointer, lambda _: types.int64)
_typed(operator.eq, RecordPointer, lambda _: types.boolean)
_typed(operator.ne, RecordPointer, lambda _: types.boolean)


@lower_builtin(operator.getitem, ListPointer, types.Any)
def _get_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return _read(builder, call.args[0].shape.item, _item(context, builder, call, values), call.args[0].field)


@lower_builtin(operator.setitem, ListPointer, types.Any, types.Any)
def _set_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    items, address = call.args[0], _item(context, builder, call, values)
    _write(context, builder, items.shape.item, address, items.field, values[2], call.args[2])
    return context.get_dummy_value()


@lower_builtin(len, ListPointer)
def _length(context: Any, builder: Any, call: Any, values: Any) -> Any:
    if isinstance(shape := call.args[0].shape, FixedList):
        return _WIDE(shape.length)
    return builder.zext(_load(builder, _offset(builder, values[0], _WORD(4)), _WORD, "table"), _WIDE)


@lower_builtin(operator.eq, RecordPointer, RecordPointer)
def _same(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.icmp_unsigned("==", *values)


@lower_builtin(operator.ne, RecordPointer, RecordPointer)
def _different(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.icmp_unsigned("!=", *values)
