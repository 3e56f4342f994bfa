from numba import njit

compiled = njit(cache=True, nogil=True, error_model="numpy")
