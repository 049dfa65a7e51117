"""The processes that `accelerate launch` starts, one for each device."""

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs, PartialState
from accelerate.state import AcceleratorState

from hwsd_resource.tagging.encoder import Encoder


def join_processes(device: torch.device) -> PartialState:
    """This process's place among them. Call it first: it decides which card "cuda" names."""
    return PartialState(cpu=device.type == "cpu")


def accelerator_for(encoder: Encoder) -> Accelerator:
    """An accelerator that trains in the encoder's precision, and moves nothing off its device."""
    # Accelerate keeps its first settings for good, but the next model may need others.
    alone = join_processes(encoder.device).num_processes == 1
    AcceleratorState._reset_state(reset_partial_state=alone)
    return Accelerator(
        cpu=encoder.device.type == "cpu",
        device_placement=False,
        mixed_precision="no" if encoder.precision == "fp32" else encoder.precision,
        step_scheduler_with_optimizer=False,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
