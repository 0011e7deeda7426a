"""Both games for PettingZoo: ``env`` is the adapter, on a table of the engine or the kernel."""
