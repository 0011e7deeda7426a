"""Getting games played by an executor: in batches, in order, and safely under Ctrl-C."""
