import pytest

from dnup.bots import _search


@pytest.fixture(params=["engine", pytest.param("kernel", marks=pytest.mark.full)])
def backend(request, monkeypatch):
    """Run a test once on plain playouts, and once on compiled ones."""
    if request.param == "kernel":
        pytest.importorskip("numba")
    else:
        monkeypatch.setattr(_search, "has_kernel", lambda: False)
    return request.param
