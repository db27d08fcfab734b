from boundarylab.catalog import agglomerative, dbscan, gaussian_mixture
from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = (gaussian_mixture.ENTRY, dbscan.ENTRY, agglomerative.ENTRY)
