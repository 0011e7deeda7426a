"""The native vector environment: the plain one's episodes, played on the compiled kernel.

``dnup`` and ``luz`` give the kernel's positions the same few functions, ``loops`` runs either
over a batch, and ``env`` is the Gymnasium side.
"""
