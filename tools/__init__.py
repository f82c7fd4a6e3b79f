"""The benchmark, the fault run and the manual's generator."""
