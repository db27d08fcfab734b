C, R = "classification", "regression"
SAME = [
    ("gradient_boosting", C, "two", {"n_estimators": 20, "max_depth": 1}),
    ("gradient_boosting", C, "unix", {"n_estimators": 10, "max_depth": 1, "learning_rate": 0.5}),
    ("gradient_boosting", R, "wave", {}),
    ("gradient_boosting", R, "far wave", {"n_estimators": 20, "max_depth": 2}),
]
RANDOM = [("gradient_boosting", C, "apart", {"n_estimators": 20, "subsample": 0.5})]
STAND_INS = []
