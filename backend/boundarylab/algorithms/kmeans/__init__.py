"""K-Means: place k centres, assign each point to the nearest, move each centre, and repeat (Lloyd, 1982).

The objective is the sum of each point's cost to its centre. With Euclidean distance the cost is the
*squared* distance, and the mean minimises that; with Manhattan distance it is |dx| + |dy|, and the
median of each coordinate minimises that. So neither step can raise the objective.

    distance     what "near" means
    seeding      where the centres start
    lloyd        assign and move
    silhouette   how well a clustering sets its clusters apart
"""
