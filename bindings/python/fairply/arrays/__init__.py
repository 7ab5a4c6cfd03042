"""Arrays for machine learning: games as samples, and environments that are stepped together.

Each array is numpy's if that is installed, and otherwise a memoryview of the same shape.
"""
from ._encoding import Encoding
from ._environments import Environments, Step
from ._samples import Batch, read_batches

__all__ = ["Batch", "Encoding", "Environments", "Step", "read_batches"]
