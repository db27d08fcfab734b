"""Every model that Boundary Lab offers, in the order that the page lists them."""

from boundarylab.catalog import tree

CATALOG = {entry.id: entry for entry in (tree.ENTRY,)}
