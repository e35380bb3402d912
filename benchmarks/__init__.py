"""Speed and memory, each beside a baseline. Run them all with `python -m benchmarks`."""
