from boundarylab.catalog import lasso, ridge
from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = (ridge.ENTRY, lasso.ENTRY)
