from boundarylab.catalog import gradient_boosting
from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = (gradient_boosting.ENTRY,)
