// Judges tries at a lesson's step with no screen. Each may set `params` and `look`, and `add` or `move` points.
async ([json, index, tries]) => {
  const module = (name) => import(new URL(`js/${name}.js`, location.href));
  const names = ["lessons/format", "lessons/scenes", "lessons/judge", "lessons/displayed", "state/scene"];
  const [{ readLesson }, { sceneFrom, panelNamed }, { assess }, { inWords }, { newPoint }] = await Promise.all(
    names.map(module),
  );
  const step = readLesson(json).steps.at(index);
  const start = await sceneFrom(step.revealed ?? step.scene);
  const filled = (text, facts) =>
    text.replace(/\{([^}:]+)(?::(\d))?\}/g, (_, path, n) => inWords(facts, path, n && +n));
  const results = [];
  for (const { params = {}, look, add = [], move = [] } of tries) {
    const settings = new Map(Object.entries(params).map(([name, values]) => [panelNamed(start, name), values]));
    const panels = start.panels.map((panel) => ({ ...panel, params: { ...panel.params, ...settings.get(panel) } }));
    const points = [...start.points, ...add.map(([x, y, label]) => newPoint(x, y, label, false))];
    for (const [row, x, y] of move) points[row] = { ...points[row], x, y };
    const scene = { ...start, panels, points, look: look ? { ...start.look, ...look } : start.look };
    const { facts, verdict } = await assess(step, scene, start);
    const goals = step.challenge?.goals.map(({ text }) => filled(text, facts));
    results.push({ ...verdict, goals, text: filled(step.text, facts) });
  }
  return results;
};
