C, R = "classification", "regression"
SMALL = {"hidden_layer_sizes": [6, 4], "activation": "tanh", "learning_rate_init": 0.03, "max_iter": 30}
SAME = [
    ("mlp", C, "two", {"max_iter": 20}),
    ("mlp", C, "unix", SMALL | {"batch_size": 32, "alpha": 0.1}),
    ("mlp", C, "stretched", SMALL | {"solver": "sgd", "activation": "logistic", "batch_size": 500}),
    ("mlp", R, "tall wave", SMALL),
    ("mlp", R, "far wave", SMALL | {"solver": "sgd", "activation": "relu"}),
    ("mlp", R, "wave", SMALL | {"solver": "sgd", "learning_rate_init": 3, "max_iter": 4}),
    ("mlp", R, "wave", SMALL | {"solver": "sgd", "learning_rate_init": 1000, "batch_size": 1}),
]
RANDOM = []
STAND_INS = []
