"""The learning algorithms: arrays in, frozen steps out. Nothing here knows HTTP, JSON or colours."""
