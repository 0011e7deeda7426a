"""The proof for dnup."""
