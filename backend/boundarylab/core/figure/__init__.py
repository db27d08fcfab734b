"""A fit as a Plotly figure that needs no server: the marks that the page paints, as traces, and a frame a step."""
