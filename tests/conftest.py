"""Settings that make the whole run quicker."""

import gc
import os

# Idle BLAS threads would spin on the cores of the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A build makes many objects and little garbage.
gc.set_threshold(100_000)
