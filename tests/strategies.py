import numpy as np
from hypothesis import strategies as st


def matrices(smallest=2, largest=5, counts=st.one_of(st.just(0), st.integers(0, 40))):  # noqa: B008
    def square(size):
        return st.lists(st.lists(counts, min_size=size, max_size=size), min_size=size, max_size=size)

    return st.integers(smallest, largest).flatmap(square).filter(lambda rows: any(map(any, rows)))


generators = st.integers(0, 10**6).map(np.random.default_rng)


def cases_of(rows):
    """A matrix as one actual and one predicted class for each case."""
    places = np.repeat(np.arange(len(rows) ** 2), np.ravel(rows))
    return places // len(rows), places % len(rows)
