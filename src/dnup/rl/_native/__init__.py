"""The environments' episodes, played on the compiled kernel just as on the engine.

``dnup`` and ``luz`` give the kernel's positions the same few functions, and ``loops`` runs either.
``table`` is one game for PettingZoo, ``batch`` is many, and ``env`` is their Gymnasium side.
"""
