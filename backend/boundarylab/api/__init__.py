"""The HTTP layer: routes, request schemas, scheduling and errors."""
