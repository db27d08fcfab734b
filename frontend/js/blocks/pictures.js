/** What is on show, as pictures to save: SVG documents that stand alone, in the light theme. */

import { svg } from "../lib/dom.js";
import { Plotly } from "../lib/plotly.js";
import { FONT, LIGHT } from "../lib/theme.js";
import { printable, widthOf } from "../plot/text.js";

/** @typedef {{name: string, svg: () => Promise<string>, whole?: boolean, caption?: string}} Picture `whole`: it is of the whole model, whichever part the plot shows */

const MARGIN = 16;
const CELL = { size: 13, height: 26, padding: 10 };

/** @type {WeakMap<Element, Picture>} */
const offered = new WeakMap();

/** @param {Element} element @param {string} name @param {Picture["svg"]} draw */
export function offerPicture(element, name, draw, { whole = false, caption = "" } = {}) {
  element.setAttribute("data-picture", "");
  offered.set(element, { name, svg: draw, whole, caption });
}

/** Every diagram, chart and table that can be seen under an element, in the page's order. @param {Element} root @returns {Picture[]} */
export function picturesIn(root) {
  const visible = [...root.querySelectorAll("[data-picture], table")].filter((each) => each.getClientRects().length);
  return visible.map((element) => offered.get(element) ?? tablePicture(/** @type {HTMLTableElement} */ (element)));
}

/**
 * Centred on y by hand, since slide programs do not know dominant-baseline.
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {{size: number, weight: number, color: string, anchor?: string}} type
 */
export function svgText(x, y, text, { size, weight, color, anchor }) {
  const font = { "font-size": size, "font-weight": weight, fill: color, "text-anchor": anchor };
  return svg("text", { x: x.toFixed(1), y: (y + 0.35 * size).toFixed(1), ...font }, printable(text));
}

/** @param {number} width @param {number} height @param {Element[]} content */
export function svgPicture(width, height, content) {
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN };
  const root = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": FONT },
    svg("rect", { ...size, fill: LIGHT.paper }),
    svg("g", { transform: `translate(${MARGIN} ${MARGIN})` }, ...content),
  );
  return new XMLSerializer().serializeToString(root);
}

/** @param {{data: object[], layout: {width: number, height: number, margin: Record<"l" | "r" | "t" | "b", number>}}} figure @returns {Promise<string>} */
export function plotlyPicture({ data, layout }) {
  const { l, r, t, b } = layout.margin;
  const margin = { ...layout.margin, l: l + MARGIN, r: r + MARGIN, t: t + MARGIN, b: b + MARGIN };
  const size = { width: layout.width + 2 * MARGIN, height: layout.height + 2 * MARGIN };
  const framed = { ...layout, ...size, margin, paper_bgcolor: LIGHT.paper };
  return Plotly.toImage({ data, layout: framed }, { ...size, format: "svg", imageDataOnly: true });
}

/** The words of a table's cells, all of them however far it scrolls. @param {HTMLTableElement} table @returns {Picture} */
function tablePicture(table) {
  const title = table.caption?.textContent ?? "";
  const draw = async () => {
    const rows = [...table.rows].map((row) =>
      [...row.cells].flatMap((cell) => [
        // biome-ignore lint/performance/useDomNodeTextContent: it keeps the lines of a cell apart
        { text: cell.innerText.replace(/\s+/g, " ").trim(), weight: cell.tagName === "TH" ? 600 : 400 },
        ...Array(cell.colSpan - 1).fill({ text: "", weight: 400 }),
      ]),
    );
    const lefts = [0];
    for (let column = 0; rows.some((row) => row[column]); column++) {
      const widths = rows.map((row) => widthOf(row[column]?.text ?? "", CELL.size, row[column]?.weight));
      lefts.push(lefts[column] + Math.max(...widths) + 2 * CELL.padding);
    }
    const width = Math.max(...lefts, widthOf(title, CELL.size + 2) + 2 * CELL.padding);
    const top = title ? CELL.height + 4 : 0;
    const type = { size: CELL.size, color: LIGHT.ink };
    const lines = rows.flatMap((row, i) => {
      const y = top + (i + 1) * CELL.height;
      return [
        svg("path", { d: `M0 ${y}H${width}`, stroke: LIGHT.muted, "stroke-opacity": i ? 0.2 : 1 }),
        ...row.map(({ text, weight }, j) =>
          svgText(lefts[j] + CELL.padding, y - CELL.height / 2, text, { ...type, weight }),
        ),
      ];
    });
    const caption = svgText(CELL.padding, CELL.height / 2, title, { ...type, size: CELL.size + 2, weight: 600 });
    return svgPicture(width, top + rows.length * CELL.height, [caption, ...lines]);
  };
  // A table without a title is explained by the words just above it.
  const words = title ? null : table.closest(".table")?.previousElementSibling?.closest("p");
  return { name: title || table.ariaLabel || "Table", svg: draw, caption: words?.textContent };
}
