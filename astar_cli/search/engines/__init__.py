"""The compiled loops and their queues. kernel.py is the place to start."""
