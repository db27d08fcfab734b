// The usual way: five contour and scatter plots that Plotly.react redraws, from data that is ready already.

window.startPlainPage = (walls) => {
  const plots = walls[0].map(() => document.body.appendChild(document.createElement("div")));
  const layout = () => ({ width: 320, height: 250, margin: { l: 26, r: 8, t: 2, b: 18 }, showlegend: false });
  const traces = ({ xs, ys, z, classes }) => [
    { type: "contour", x: xs, y: ys, z, showscale: false, opacity: 0.3, contours: { start: 0.5, end: 4, size: 1 } },
    ...classes.map(([x, y]) => ({ type: "scatter", mode: "markers", x, y })),
  ];
  let turn = 0;
  document.body.style.cssText = "display: flex; flex-wrap: wrap";
  window.shown = () => {
    const wall = walls[turn++ % walls.length];
    return Promise.all(plots.map((plot, i) => Plotly.react(plot, traces(wall[i]), layout(), { staticPlot: true })));
  };
  return window.shown().then(() => {});
};
