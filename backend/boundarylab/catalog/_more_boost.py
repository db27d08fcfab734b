from boundarylab.catalog import gradient_boosting, optimal_tree
from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = (gradient_boosting.ENTRY, optimal_tree.ENTRY)
