C, R = "classification", "regression"
SAME = [
    ("gradient_boosting", C, "two", {"n_estimators": 20, "max_depth": 1}),
    ("gradient_boosting", C, "unix", {"n_estimators": 10, "max_depth": 1, "learning_rate": 0.5}),
    ("gradient_boosting", R, "wave", {}),
    ("gradient_boosting", R, "far wave", {"n_estimators": 20, "max_depth": 2}),
    ("optimal_tree", C, "three", {}),
    ("optimal_tree", C, "unix", {"max_depth": 2}),
    ("optimal_tree", C, "grid", {"max_depth": 4}),
    ("optimal_tree", C, "grid", {"max_depth": 1}),
    ("optimal_tree", C, "one class", {}),
]
RANDOM = [("gradient_boosting", C, "apart", {"n_estimators": 20, "subsample": 0.5})]
STAND_INS = []
