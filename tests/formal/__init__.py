"""The engines against the models, the invariants and deliberate faults."""
