"""The measurements behind benchmarks/run."""
