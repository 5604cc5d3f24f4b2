"""Computer players, hit chances, fleet hiding, and the arena that measures them."""

import os

# The matrices here are small: BLAS threads would only fight the server's own workers.
# BLAS reads these when NumPy is first imported.
for _variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
