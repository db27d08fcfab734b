"""From a fitted model and a view to the marks of its picture: rectangles, polygons, rasters and curves."""
