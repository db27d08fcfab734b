/** Where the page's large parts lie and, given the models' names, what is wrong with it as a person sees it now. */
(models) => {
  const faults = [];
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const seen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest("[inert], .unseen, #js-plotly-tester, select, defs");
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const named = (element) => ancestors(element).find((one) => one.id && !/\d/.test(one.id))?.id ?? "the page";
  const overlap = (a, b) => ({
    across: Math.min(a.right, b.right) - Math.max(a.left, b.left),
    down: Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  });

  /** Every line of text on show. Its box is that of the letters, without the room above and below them. */
  function linesOfText() {
    const lines = [];
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
      const text = words(nodes.currentNode);
      const element = nodes.currentNode.parentElement;
      if (!text || !seen(element) || element.closest("#toast")) continue;
      // It is there for screen readers.
      if (ancestors(element).some((one) => getComputedStyle(one).clipPath === "inset(50%)")) continue;
      const range = document.createRange();
      range.selectNode(nodes.currentNode);
      const matters = /\d/.test(text) || models.includes(text);
      for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
        const room = Math.min(height / 4, 4);
        if (width > 0) lines.push({ text, element, matters, left, right, top: top + room, bottom: bottom - room });
      }
    }
    return lines;
  }

  /** "cut" if a box that does not scroll hides part of it, "away" if it must be scrolled to, or else "whole". */
  function fateOf(line) {
    let fate = "whole";
    const scrolls = { X: false, Y: false };
    const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    for (const element of ancestors(line.element)) {
      const isRoot = element === document.documentElement;
      const style = getComputedStyle(element);
      const box = isRoot ? window : element.getBoundingClientRect();
      // The least excess brings an ellipsis, which takes whole letters away.
      const spare = style.textOverflow === "ellipsis" ? 0.1 : 1.5;
      const outside = {
        X: line.left < box.left - spare || line.right > box.right + spare,
        Y: line.top < box.top - 1.5 || line.bottom > box.bottom + 1.5,
      };
      for (const axis of "XY") {
        const overflow = style[`overflow${axis}`];
        if (style.display === "inline" && !element.matches("svg")) continue;
        if (overflow === "visible" && !isRoot) continue;
        scrolls[axis] ||= !/hidden|clip/.test(overflow);
        if (outside[axis] && !scrolls[axis]) return "cut";
        if (outside[axis]) fate = "away";
      }
    }
    return fate;
  }

  /** What stays put while the rest scrolls under it, and so may cover it for a while. */
  const pinned = (element) => ancestors(element).find((one) => /sticky|fixed/.test(getComputedStyle(one).position));

  function coverOf(line) {
    for (const x of [line.left + 2, (line.left + line.right) / 2, line.right - 2]) {
      const stack = document.elementsFromPoint(x, (line.top + line.bottom) / 2);
      const above = stack.slice(
        0,
        Math.max(
          stack.findIndex((one) => one.contains(line.element)),
          0,
        ),
      );
      const cover = above.find((one) => {
        const opacity = getComputedStyle(one).backgroundColor.match(/(?:rgba\(.*,|\/) ([\d.]+)\)/)?.[1] ?? 1;
        return opacity > 0.5 && seen(one) && !one.closest("#toast") && pinned(one) === pinned(line.element);
      });
      if (cover) return cover;
    }
  }

  function checkText() {
    const lines = linesOfText();
    for (const { text, element } of lines) {
      const nonsense = /\b(NaN|nan|null|undefined|Infinity)\b|\[object /.test(text) && !element.closest("pre, code");
      if (nonsense) faults.push(`"${text}" is shown in ${named(element)}`);
      if (/[≤<>≥]\s*[−\d.,]*…/.test(text)) faults.push(`The threshold in "${text}" is cut short`);
    }
    for (const line of lines) line.fate = fateOf(line);
    const whole = lines.filter(({ fate }) => fate === "whole");
    for (const line of lines.filter(({ matters }) => matters)) {
      const it = `"${line.text}" in ${named(line.element)}`;
      if (line.fate === "cut") faults.push(`${it} is cut off`);
      if (line.fate !== "whole") continue;
      const cover = coverOf(line);
      if (cover) faults.push(`${it} is covered by ${cover.localName}.${cover.classList} in ${named(cover)}`);
      const other = whole.find((one) => {
        const { across, down } = overlap(line, one);
        return one.element !== line.element && across > 2 && down > 2 && pinned(one.element) === pinned(line.element);
      });
      if (other) faults.push(`${it} is printed over "${other.text}"`);
    }
    if (document.documentElement.scrollWidth > innerWidth) {
      const right = (one) => one.getBoundingClientRect().left + scrollX + one.scrollWidth;
      const widest = all("body *").findLast((one) => Math.abs(right(one) - document.documentElement.scrollWidth) < 2);
      faults.push(`The page scrolls sideways, for ${widest?.localName}.${widest?.classList} in ${named(widest)}`);
    }
  }

  /** An axis holds its data, and goes little further than to 0, or on a scale of percentages to 100%. */
  function checkCharts() {
    for (const chart of all(".js-plotly-plot").filter(seen)) {
      for (const side of "xy") {
        const axis = chart._fullLayout[`${side}axis`];
        const traces = chart._fullData.filter((trace) => trace.type === "scatter" && trace.visible === true);
        const values = traces.flatMap((trace) =>
          [...trace[side]].flatMap((value, i) => {
            const bar = trace[`error_${side}`]?.array?.[i] ?? 0;
            return value === null ? [] : [{ value: axis.d2l(value), bar }];
          }),
        );
        if (values.length === 0) continue;
        const low = Math.min(...values.map(({ value }) => value));
        const high = Math.max(...values.map(({ value }) => value));
        const [from, to] = axis.range;
        const bars = 2 * Math.max(...values.map(({ bar }) => bar));
        const reach = Math.max(high, axis.tickformat?.includes("%") ? 1 : 0) - Math.min(low, 0) + bars;
        if (!(from <= low && high <= to) || (high > low && to - from > 2 * reach)) {
          const name = chart.closest("[aria-label]").ariaLabel;
          faults.push(`The ${side} axis of "${name}" runs from ${from} to ${to}, and its data from ${low} to ${high}`);
        }
      }
    }
  }

  /** A panel's head, the side pane, the open tab, the timeline and the scoreboard each show some of the same figures. */
  function checkFigures() {
    const first = new Map();
    const note = (panel, label, element, value = words(element)) => {
      const figure = label.toLowerCase().replace(/^(train|r²$|training( accuracy| r²)?$)$/, "training score");
      const key = `${panel.dataset.id} ${figure.replace(/^test( accuracy| r²)?$/, "test score")}`;
      if (!first.has(key)) first.set(key, { value, element });
      const other = first.get(key);
      if (other.value === value) return;
      faults.push(
        `${panel.ariaLabel}: "${label}" is ${value} in ${named(element)} and ${other.value} in ${named(other.element)}`,
      );
    };
    /** A figure written as <small>label</small> value. */
    const noteSmall = (panel, small) =>
      note(panel, words(small), small, words(small.parentElement).replace(words(small), "").trim());

    const panels = all(".panel");
    const chosen = document.querySelector(".panel.chosen");
    const stepping = (panel) => words(panel.querySelector(".step-badge")).match(/step [\d,]+ of [\d,]+/i)?.[0];
    for (const panel of panels.filter((one) => one.checkVisibility())) {
      for (const small of all(".scores small", panel)) noteSmall(panel, small);
      const rows = all(`.scoreboard tr[data-model="${panel.dataset.model}"]`).filter(seen);
      const alone = panels.filter((one) => one.dataset.model === panel.dataset.model).length === 1;
      if (rows.length !== 1 || !alone || stepping(panel)) continue;
      for (const cell of all("td[data-title]", rows[0])) note(panel, cell.dataset.title, cell);
    }
    if (!chosen?.checkVisibility() || chosen.closest("[inert]")) return;
    for (const term of all("#side dt, #explanation dt").filter(seen))
      note(chosen, words(term), term.nextElementSibling);
    if (!stepping(chosen)) return;
    for (const small of all("#timeline .progress small").filter(seen)) noteSmall(chosen, small);
    const counter = document.querySelector("#timeline .counter");
    const digits = (text) =>
      text
        .match(/[\d,]+/g)
        ?.join(" of ")
        .replaceAll(",", "");
    note(chosen, "step", chosen, digits(stepping(chosen)));
    if (!all("#timeline [aria-pressed=true]").length) note(chosen, "step", counter, digits(words(counter)));
  }

  /** As if nothing had been scrolled. What Compare shows depends on choices that are no part of the scene. */
  function layout() {
    const scrolled = all("*").filter((one) => one.scrollTop || one.scrollLeft);
    const offsets = scrolled.map((one) => [one.scrollLeft, one.scrollTop]);
    for (const one of scrolled) one.scroll({ left: 0, top: 0, behavior: "instant" });
    const parts = all("body > *, main > *, .panel, .plot, .blocks > *").filter(
      (one) => seen(one) && !one.closest("#compare *, [role=status]"),
    );
    const boxes = parts.map((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return [one.id || `${one.classList[0]} in ${named(one)}`, ...[x, y, width, height].map(Math.round)];
    });
    for (const [i, one] of scrolled.entries()) one.scroll(...offsets[i]);
    return boxes;
  }

  if (!models) return { layout: layout() };
  // Otherwise elementsFromPoint would pass through whatever lets clicks through.
  const solid = document.head.appendChild(document.createElement("style"));
  solid.textContent = "* { pointer-events: auto !important }";
  checkText();
  solid.remove();
  checkCharts();
  checkFigures();
  return { faults, layout: layout() };
};
