"""A typed wrapper of numba. Where numba is absent, the same source runs as plain Python."""

import shutil
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from game.ai import cache as disk

numba: Any
try:
    import numba
except ImportError:
    numba = None

IS_COMPILED = numba is not None and not numba.config.DISABLE_JIT

NUMBA_TYPES: dict[object, Any] = {}
"""For annotations other than numbers and layouts."""

_CACHE_LINE = 64

T = TypeVar("T")
FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


def exported(function: FunctionT) -> FunctionT:
    """Compiles a function for Python to call, or loads it from the cache. Its annotations give its types."""
    if not IS_COMPILED:
        return function
    if folder := disk.folder(disk.kernel_of(function)):
        numba.config.CACHE_LOCATOR_CLASSES = f"{disk.__name__}.{disk.Locator.__name__}"
        try:
            return _compile_now(function, cache=True)
        except numba.core.errors.NumbaError:
            raise
        except Exception:  # A full disk, or a damaged file: unpickling can raise anything.
            shutil.rmtree(folder, ignore_errors=True)
    return _compile_now(function, cache=False)


def uncached(function: FunctionT) -> FunctionT:
    """As `exported`, for a function outside the kernel that it calls: the cache would miss edits there."""
    return _compile_now(function, cache=False) if IS_COMPILED else function


def compiled(function: FunctionT) -> FunctionT:
    """For a function that only compiled code calls. It costs nothing when its callers are in the cache."""
    return _compile_later(function, no_cpython_wrapper=True) if IS_COMPILED else function


def inlined(function: FunctionT) -> FunctionT:
    """As `compiled`, for a small function in a hot loop."""
    return _compile_later(function, no_cpython_wrapper=True, forceinline=True) if IS_COMPILED else function


def allocate(layout: type[T]) -> T:
    """A zeroed instance of a class whose fields are numbers or `Annotated[list, dtype, *shape]`.

    Compiled, it is one numpy record: a bare pointer, with no reference counts and constant offsets.
    Uncompiled, it holds lists, whose integers cannot overflow.
    """
    dtype = _dtype(layout)
    if IS_COMPILED:
        memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
        aligned = memory[-memory.ctypes.data % _CACHE_LINE :][: dtype.itemsize]
        return cast(T, aligned.view(dtype).view(np.recarray)[0])
    instance = layout()
    for name in dtype.names or ():
        setattr(instance, name, np.zeros((), dtype[name]).tolist())
    return instance


def fill(field: list[Any], values: NDArray[Any] | int) -> None:
    """Overwrites an array field of an allocated instance."""
    target: Any = field
    target[:] = values if IS_COMPILED else np.broadcast_to(values, np.shape(field)).tolist()


def _compile_now(function: FunctionT, cache: bool) -> FunctionT:
    dispatcher: Any = _compile_later(function, cache=cache)
    with numba.core.typeinfer.register_dispatcher(dispatcher):  # Lets it call itself before it has a name.
        dispatcher.compile(None)
    dispatcher.disable_compile()
    return cast(FunctionT, dispatcher)


def _compile_later(function: FunctionT, **options: bool) -> FunctionT:
    """Holds the function to one signature.

    Left alone, numba compiles it again for each mix of integer widths, and cached recursion then crashes
    the second launch. Now a function that calls itself with other types fails to compile.
    """
    dispatcher = numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)(
        function
    )
    *arguments, result = (_numba_type(hint) for hint in get_type_hints(function).values())
    compile_for = dispatcher.compile
    dispatcher.compile = lambda _: compile_for(result(*arguments))
    return cast(FunctionT, dispatcher)


@cache
def _numba_type(hint: type) -> Any:
    simple = {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}
    known = NUMBA_TYPES | simple
    return known[hint] if hint in known else numba.from_dtype(np.dtype((np.record, _dtype(hint))))


def _dtype(layout: type) -> np.dtype[np.void]:
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        _, kind, *shape = get_args(hint) or (hint, hint)
        fields.append((name, kind, tuple(shape)))
    return np.dtype(fields, align=True)
