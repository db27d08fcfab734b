from boundarylab.catalog import mlp
from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = (mlp.ENTRY,)
