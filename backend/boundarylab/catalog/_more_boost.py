from boundarylab.catalog.entry import Entry

MODELS: tuple[Entry, ...] = ()
