K = "clustering"
SAME = [
    ("dbscan", K, "three", {"eps": 0.6}),
    ("dbscan", K, "stretched", {"eps": 0.3, "min_samples": 3, "standardize": True}),
    ("gaussian_mixture", K, "unix", {"n_components": 3, "n_init": 3}),
    ("gaussian_mixture", K, "stretched", {"n_components": 3, "covariance_type": "tied", "tol": 1e-4}),
    ("gaussian_mixture", K, "tiny", {"n_components": 2, "covariance_type": "diag"}),
    ("gaussian_mixture", K, "stretched", {"n_components": 4, "covariance_type": "spherical"}),
    ("agglomerative", K, "unix", {"n_clusters": 4}),
    ("agglomerative", K, "stretched", {"n_clusters": 5, "linkage": "average", "standardize": True}),
]
RANDOM = []
STAND_INS = []
