C, R = "classification", "regression"
SAME = [
    ("linear", R, "wave", {"degree": 15}),
    ("linear", R, "far wave", {"degree": 4}),
    ("ridge", R, "wave", {}),
    ("ridge", R, "tall wave", {"degree": 15, "alpha": 1e-6}),
    ("ridge", R, "wave", {"degree": 5, "alpha": 0}),
    ("lasso", R, "wave", {"alpha": 0.2}),
    ("lasso", R, "tall wave", {"degree": 9}),
    ("lasso", R, "wave", {"degree": 15, "alpha": 1e-4}),
    ("lasso", R, "wave", {"degree": 12, "alpha": 1e-5}),
    ("naive_bayes", C, "two", {}),
    ("naive_bayes", C, "unix", {"var_smoothing": 0}),
    ("naive_bayes", C, "stretched", {"var_smoothing": 0.5}),
]
RANDOM = []
STAND_INS = []
