"""Every result of one clustering. The distances are worked out once, whatever the decimals."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from . import clustering
from .confusion import cross_counts
from .distances import Geometry
from .expression import Floats, Integers
from .result import Conventions, Result, Results


class Clustering:
    """`classes` holds the true labels' names and codes. Either it or `points` may be missing."""

    def __init__(
        self,
        names: Sequence[str],
        codes: Integers,
        points: Floats | None,
        classes: tuple[Sequence[str], Integers] | None,
    ) -> None:
        self.names, self.n, self.sizes = names, len(codes), np.bincount(codes).tolist()
        self.geometry = None if points is None else Geometry(points, codes)
        self.widths = self.geometry and clustering.widths_of(self.geometry)
        self.classes = classes[0] if classes else ()
        self.table = cross_counts(classes[1], codes, len(self.classes), len(names)) if classes else None

    def evaluate(self, conventions: Conventions, of: str | None = None) -> Results:
        """With `of`, as for one clustering among several, the clusters' own silhouettes are left out."""
        results: list[Result] = []
        if self.geometry and self.widths:
            results.append(clustering.silhouette.measure(self.widths, conventions, of))
            results += [
                metric.measure(self.geometry, conventions, of)
                for metric in (clustering.davies_bouldin, clustering.calinski_harabasz)
            ]
        if self.table is not None:
            results += [metric.measure(self.table, conventions, of) for metric in (clustering.ari, clustering.nmi)]
        if self.geometry and of is None:
            results += [
                clustering.silhouette.measure(clustering.widths_of(self.geometry, code), conventions, name)
                for code, name in enumerate(self.names)
            ]
        return Results(results)
