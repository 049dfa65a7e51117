"""Run commands as if on a CUDA device: `python run.py hwsd-build validate --gpu ...`.

Tensors hold CPU values but report cuda:0, and follow CUDA's rules on mixing devices and on
autocast. It needs Linux and g++, but no GPU or driver, and is several times slower than the CPU.
OLD_GPU=1 simulates a card without bf16. Kernels, memory and NCCL are not simulated.

`--then` separates several commands, which share the process and its start-up. After each, a line
on standard error gives its exit status, the types in which it multiplied matrices on the device,
and how often each line would wait for the device. The exit status is the highest of theirs.
"""

import collections
import ctypes
import hashlib
import itertools
import json
import os
import subprocess
import sys
import tempfile
import traceback
from importlib.metadata import entry_points
from pathlib import Path

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

aten = torch.ops.aten
CUDA, CPU = torch.device("cuda", 0), torch.device("cpu")
BF16 = not os.environ.get("OLD_GPU")
INDEXING = {
    aten.index.Tensor,
    aten.index_put.default,
    aten.index_put_.default,
    aten._index_put_impl_.default,
}
MAY_MIX = {aten.copy_.default, aten._has_compatible_shallow_copy_type.default}
WAITING = {aten._local_scalar_dense.default, aten.nonzero.default, aten.item.default}
MOVING = {aten.to.dtype_layout, aten.to.device, aten.to.dtype, aten.to.other}
PRODUCTS = {aten.mm.default, aten.addmm.default, aten.bmm.default, aten.linear.default}
HALVES = (torch.bfloat16, torch.float16)
waits, product_types = collections.Counter(), set()


class OnCuda(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, values):
        tensor = torch.Tensor._make_wrapper_subclass(
            cls,
            values.shape,
            strides=values.stride(),
            storage_offset=values.storage_offset(),
            dtype=values.dtype,
            device=CUDA,
        )
        tensor.held = values
        return tensor

    def __repr__(self):
        return f"OnCuda({self.held})"

    def tolist(self):
        return self.cpu().tolist()

    def __tensor_flatten__(self):
        return ["held"], None

    @staticmethod
    def __tensor_unflatten__(inner, *_):
        return OnCuda(inner["held"])

    def __deepcopy__(self, memo):
        copy = OnCuda(self.held.clone())
        copy.requires_grad, copy._is_param = self.requires_grad, getattr(self, "_is_param", False)
        return copy

    @classmethod
    def __torch_dispatch__(cls, operator, types, arguments=(), options=None):
        return dispatch(operator, arguments, options or {})


def dispatch(operator, arguments, options):
    tensors = [x for x in tree_leaves((arguments, options)) if isinstance(x, torch.Tensor)]
    from_cuda = any(isinstance(x, OnCuda) for x in tensors)
    device = options.get("device")
    to_cuda = from_cuda if device is None else torch.device(device).type == "cuda"
    if not from_cuda and not to_cuda:
        return operator(*arguments, **options)

    if operator in INDEXING:
        if not isinstance(arguments[0], OnCuda):
            raise RuntimeError("indices should be on the CPU, as the indexed tensor is")
        if (
            operator is not aten.index.Tensor
            and not isinstance(arguments[2], OnCuda)
            and arguments[2].dim()
        ):
            raise RuntimeError("the values of index_put are on the CPU")
    elif (
        from_cuda
        and operator not in MAY_MIX
        and any(not isinstance(x, OnCuda) and x.dim() for x in tensors)
    ):
        raise RuntimeError(f"Expected all tensors to be on the same device: {operator}")
    by_mask = operator is aten.index.Tensor and any(map(is_mask, arguments[1]))
    if from_cuda and (operator in WAITING or by_mask or not to_cuda):
        note_wait()

    given = {}

    def unwrap(x):
        if isinstance(x, torch.Tensor):
            plain = x.held if isinstance(x, OnCuda) else x
            given[id(plain)] = x
            return plain
        return CPU if isinstance(x, torch.device) else x

    def wrap(x):
        if isinstance(x, torch.Tensor) and operator._schema.is_mutable and id(x) in given:
            return given[id(x)]
        if not isinstance(x, torch.Tensor) or not to_cuda:
            return x
        with torch.inference_mode(x.is_inference()):
            return OnCuda(x)

    arguments, options = tree_map(unwrap, (arguments, options))
    if operator in PRODUCTS:
        return wrap(product(operator, arguments, options))
    return tree_map(wrap, operator(*arguments, **options))


def is_mask(index):
    return isinstance(index, OnCuda) and index.dtype == torch.bool


def note_wait():
    for frame, line in traceback.walk_stack(sys._getframe()):
        if "/hwsd_" in frame.f_code.co_filename:
            waits[f"{Path(frame.f_code.co_filename).name}:{line}"] += 1
            return


def product(operator, matrices, options):
    """A card adds up 16-bit products in 32 bits. That is also far faster on most CPUs."""
    dtype, *others = {matrix.dtype for matrix in matrices if matrix is not None}
    product_types.add(str(dtype))
    if others or dtype not in HALVES:
        return operator(*matrices, **options)
    return operator(*(m if m is None else m.float() for m in matrices), **options).to(dtype)


class Simulation(TorchDispatchMode):
    def __torch_dispatch__(self, operator, types, arguments=(), options=None):
        if operator in MOVING:
            with self:
                return operator.decompose(*arguments, **(options or {}))
        return dispatch(operator, arguments, options or {})


def device_library():
    root = Path(torch.__file__).parent
    source = Path(__file__).with_name("device.cpp")
    digest = hashlib.sha256(bytes(root) + source.read_bytes()).hexdigest()[:12]
    library = Path(tempfile.gettempdir()) / f"simulated-cuda-{torch.__version__}-{digest}.so"
    if not library.exists():
        flags = [
            "-std=c++20",
            "-shared",
            "-fPIC",
            f"-I{root}/include",
            f"-L{root}/lib",
            "-lc10",
            "-ltorch_cpu",
        ]
        draft = library.with_suffix(f".{os.getpid()}")  # another process may be compiling too
        subprocess.run(["g++", source, *flags, f"-Wl,-rpath,{root}/lib", "-o", draft], check=True)
        draft.replace(library)
    return str(library)


def pretend():
    ctypes.CDLL(device_library()).register_guard()
    torch.accelerator.is_available = lambda: False
    torch.accelerator.current_accelerator = lambda *_, **__: None
    import accelerate.state
    import safetensors.torch
    from transformers import PreTrainedModel

    accelerate.state.PartialState.default_device = property(lambda _: torch.device("cuda"))
    torch._C._set_only_lift_cpu_tensors(True)
    torch.autograd.set_multithreading_enabled(False)
    torch.__future__.set_overwrite_module_params_on_conversion(True)
    answers = {
        "_lazy_init": None,
        "set_device": None,
        "empty_cache": None,
        "manual_seed_all": None,
        "is_available": True,
        "device_count": 1,
        "current_device": 0,
        "is_current_stream_capturing": False,
        "get_device_name": "simulated",
        "get_device_capability": (9, 0) if BF16 else (7, 5),
    }
    for name, answer in answers.items():
        setattr(torch.cuda, name, lambda *_, answer=answer, **__: answer)
    torch.cuda.is_bf16_supported = lambda including_emulation=True: BF16 or including_emulation

    for kernel in ("flash", "mem_efficient", "cudnn"):  # choosing one would ask the driver
        getattr(torch.backends.cuda, f"enable_{kernel}_sdp")(False)

    # These tensors have no data pointer, which saving needs.
    save, save_pretrained = safetensors.torch.save, PreTrainedModel.save_pretrained
    safetensors.torch.save = lambda tensors, *a, **k: save(
        {n: t.cpu() for n, t in tensors.items()}, *a, **k
    )
    PreTrainedModel.save_pretrained = lambda self, *a, **k: save_pretrained(self.cpu(), *a, **k)


def run(program, *arguments):
    (script,) = entry_points(group="console_scripts", name=program)
    command = script.load()
    waits.clear()
    product_types.clear()
    with Simulation():
        status = command(arguments)
    outcome = {"status": status, "types": sorted(product_types), "waits": dict(waits.most_common())}
    print("\nSimulated:", json.dumps(outcome), file=sys.stderr, flush=True)
    return status


def start():
    """Give this program the device. It runs again from its first line, up to this call."""
    if os.environ.get("LD_PRELOAD") != device_library():  # it must be loaded before torch's own
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "LD_PRELOAD": device_library()})
    pretend()


def run_all(arguments):
    groups = itertools.groupby(arguments, lambda argument: argument == "--then")
    return max(run(*words) for is_separator, words in groups if not is_separator)


if __name__ == "__main__":
    start()
    sys.exit(run_all(sys.argv[1:]))
