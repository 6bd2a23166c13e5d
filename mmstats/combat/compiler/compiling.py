"""From the kernel's Python to LLVM IR, with numba.

Left to itself, numba compiles a function again inside each of its callers. Here the annotations give every
signature, so each function is compiled once, alone, and calls the others by name.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_args, get_origin, get_type_hints

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from mmstats.combat.compiler.pointers import IS_LEAN, type_of
from mmstats.combat.compiler.target import for_target, machine
from mmstats.combat.state.hints import HINTS
from mmstats.combat.state.records import shape_of

Function = Callable[..., Any]
_PLAIN = {Any: types.int64, bool: types.boolean, type(None): types.none}


def symbol_of(function: Function) -> str:
    return f"{function.__module__.removeprefix('mmstats.').removeprefix('combat.')}.{function.__name__}"


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_numba_type(each) for each in get_args(hint)])
    return _PLAIN[hint] if hint in _PLAIN else type_of(shape_of(hint))


def _signature_of(function: Function) -> Any:
    *parameters, result = map(_numba_type, get_type_hints(function).values())
    return result(*parameters)


def _declare(function: Function, called: list[Function]) -> None:
    """Let compiled code call this function, and note it in `called` when any does."""

    class Template(AbstractTemplate):
        def generic(self, given: Any, keywords: Any) -> Any:
            declared = _signature_of(function)
            if keywords or len(given) != len(declared.args):
                return None
            return signature(declared.return_type, *declared.args)

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        if function not in called:
            called.append(function)
            llvm.add_symbol(symbol_of(function), 1)  # numba links what it compiles, though it is never run.
        kind = ir.FunctionType(context.get_value_type(call.return_type), [each.type for each in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, symbol_of(function)), values)

    infer_global(function)(Template)
    lower_builtin(function, types.VarArg(types.Any))(lower)


def _tidied(module: Any) -> Any:
    """Without numba's scaffolding, which both kernels would otherwise have to link and see through."""
    for each in module.global_variables:
        if not each.is_declaration:
            each.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine(), llvm.create_pipeline_tuning_options()))
    return module


def _compiled(function: Function) -> Any:
    try:
        native = numba.cfunc(_signature_of(function), error_model="numpy", _nrt=False)(function)
    except Exception as error:
        error.add_note(
            f"While compiling {symbol_of(function)}. See docs/architecture.md for what the kernel may use."
        )
        raise
    # numba keeps the body apart from the wrapper that gives it a plain signature.
    text = native.inspect_llvm().replace("{ noinline }", "{ alwaysinline }")
    # The IR keeps no pointer in a record and no size of one in a number, so it suits any target.
    module = for_target(re.sub(r"^(target |\$).*|,? comdat(\(.*?\))?", "", text, flags=re.MULTILINE))
    for each in module.functions:
        if each.name == native.native_name:
            each.name = symbol_of(function)
            for attribute in HINTS.get(function, ()):
                each.add_function_attribute(attribute)
        elif not each.is_declaration:  # The body, and numba's helpers.
            each.linkage = "internal"
            each.add_function_attribute("alwaysinline")
    return _tidied(module)


def modules_from(entry_points: Iterable[Function]) -> Iterator[Any]:
    """An LLVM module for each function that the entry points reach."""
    called = list(entry_points)
    llvm.add_symbol(IS_LEAN, 1)
    for name, module in list(sys.modules.items()):
        if name.startswith(("mmstats.combat.", "mmstats.rules.")):
            for each in vars(module).values():
                if inspect.isfunction(each) and each.__module__ == name:
                    _declare(each, called)
    for function in called:  # The list grows as calls are met.
        yield _compiled(function)
