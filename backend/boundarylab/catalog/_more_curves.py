from boundarylab.catalog import lasso, naive_bayes, ridge
from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = (ridge.ENTRY, lasso.ENTRY, naive_bayes.ENTRY)
