"""CPU loops in numba, for the work between convolutions that PyTorch would do in many passes."""
