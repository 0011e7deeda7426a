"""A web table for dnup and LUZ, on the public API alone. Run ``python -m examples.web``."""
