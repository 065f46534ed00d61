"""A typed wrapper of numba. Where numba is absent, the same source runs as plain Python."""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from game.ai import cache as disk

numba: Any
IMPORT_ERROR: Exception | None = None
try:
    import numba
except Exception as error:  # A missing DLL is an ImportError or an OSError, by which part needs it.
    numba, IMPORT_ERROR = None, error

IS_COMPILED = numba is not None and not numba.config.DISABLE_JIT

listeners: list[Callable[[Callable[..., object]], None]] = []
"""Each is told of every function that has just been compiled, as opposed to loaded."""

_CACHE_LINE = 64

T = TypeVar("T")
FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


def exported(function: FunctionT) -> FunctionT:
    """Compiles a function for Python to call, or loads it from the cache. Its annotations give its types."""
    return _compile_now(function, disk.folder(disk.kernel_of(function))) if IS_COMPILED else function


def uncached(function: FunctionT) -> FunctionT:
    """As `exported`, for a function outside the kernel that it calls: the cache would miss edits there."""
    return _compile_now(function, None) if IS_COMPILED else function


def compiled(function: FunctionT) -> FunctionT:
    """For a function that only compiled code calls. It costs nothing when its callers are in the cache."""
    return _compile_later(function, no_cpython_wrapper=True) if IS_COMPILED else function


def inlined(function: FunctionT) -> FunctionT:
    """As `compiled`, for a small function in a hot loop."""
    return _compile_later(function, no_cpython_wrapper=True, forceinline=True) if IS_COMPILED else function


def allocate(layout: type[T]) -> T:
    """A zeroed instance of a class whose fields are numbers or `Annotated[list, dtype, *shape]`.

    Compiled, it is one C structure: a bare pointer, with no reference counts and constant offsets.
    Uncompiled, it holds lists, whose integers cannot overflow.
    """
    dtype = _dtype(layout)
    if IS_COMPILED:
        memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
        aligned = memory[-memory.ctypes.data % _CACHE_LINE :][: dtype.itemsize]
        record = _structure(cast(type, layout)).from_buffer(aligned)
        record.data = aligned.data  # Where numba looks for a record's memory.
        for name in dtype.names or ():
            if dtype[name].shape:
                setattr(record, name, aligned.view(dtype)[name][0])
        return cast(T, record)
    instance = layout()
    for name in dtype.names or ():
        setattr(instance, name, np.zeros((), dtype[name]).tolist())
    return instance


def fill(field: list[Any], values: NDArray[Any] | int) -> None:
    """Overwrites an array field of an allocated instance."""
    target: Any = field
    target[:] = values if IS_COMPILED else np.broadcast_to(values, np.shape(field)).tolist()


class _CheckedCache:
    """Stands in for numba's cache, which runs damaged code and compiles again when the game is moved."""

    def __init__(self, folder: Path, function: Callable[..., object]) -> None:
        self.cache_path = folder
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        data = disk.read(self._path(signature, context.codegen()))
        return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(data)) if data else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # Those are addresses in this process.
            disk.write(self._path(signature, result.codegen), numba.core.serialize.dumps(result._reduce()))

    def _path(self, signature: Any, codegen: Any) -> Path:
        """The code is for one processor, and a home folder may be shared by several."""
        target = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode()).hexdigest()[:8]
        return self.cache_path / f"{self._name}-{target}{disk.SUFFIX}"


def _compile_now(function: FunctionT, cache_folder: Path | None) -> FunctionT:
    dispatcher: Any = _compile_later(function)
    if cache_folder:
        dispatcher._cache = _CheckedCache(cache_folder, function)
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

    def compile_once(_: object) -> object:
        is_new = not dispatcher.overloads
        entry_point = compile_for(result(*arguments))
        if is_new and dispatcher.stats.cache_misses:
            for listener in listeners:
                listener(function)
        return entry_point

    dispatcher.compile = compile_once
    return cast(FunctionT, dispatcher)


@cache
def _numba_type(hint: type) -> Any:
    simple = {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}
    return simple[hint] if hint in simple else numba.from_dtype(np.dtype((np.record, _dtype(hint))))


@cache
def _structure(layout: type) -> Any:
    """The class of `allocate`. A numpy record takes microseconds to read a field or to enter a kernel."""
    dtype: Any = _dtype(layout)
    arrays = dict.fromkeys(name for name in dtype.names or () if dtype[name].shape)  # Left to numpy's views.
    structure = type(layout.__name__, (np.ctypeslib.as_ctypes_type(dtype),), arrays)
    numba.extending.typeof_impl.register(structure)(lambda *_: _numba_type(layout))
    return structure


def _dtype(layout: type) -> np.dtype[np.void]:
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        _, kind, *shape = get_args(hint) or (hint, hint)
        fields.append((name, kind, tuple(shape)))
    return np.dtype(fields, align=True)
