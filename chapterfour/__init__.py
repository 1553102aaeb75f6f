"""Chapter Four: evaluation metrics with their working. `from chapterfour import metrics` is the Python interface."""

from pathlib import Path

__all__ = ["metrics"]

# Installed, the project's parts lie inside this package; in a checkout they lie beside it.
_HERE = Path(__file__).resolve().parent
_ROOT = _HERE if (_HERE / "app.py").exists() else _HERE.parent
if _ROOT != _HERE:
    __path__.append(str(_ROOT))
