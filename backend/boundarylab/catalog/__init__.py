"""One entry a model: its settings, its tasks, its captions and its explanations."""
