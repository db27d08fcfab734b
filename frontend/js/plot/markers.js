/** The shapes of points. A class has one shape and one colour everywhere. */

import { svg } from "../lib/dom.js";

/**
 * @typedef {object} Marker
 * @property {number} shape
 * @property {string} color
 * @property {string} paper the colour behind it, for its rim and for a hollow centre
 * @property {number} radius
 * @property {boolean} hollow
 * @property {number} alpha
 */

/** A polygon around the origin whose corners take these radii in turn. @param {number} corners @param {number[]} radii */
function polygon(corners, radii, turn = 0, drop = 0) {
  const at = Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    const radius = radii[i % radii.length];
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(drop - radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${at.join("L")}Z`;
}

/** Outlines of about equal area, for a radius of 1. */
export const SHAPES = [
  "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z",
  polygon(4, [1.27], 0.5),
  polygon(3, [1.42], 0, 0.15),
  polygon(4, [1.3]),
  polygon(3, [1.42], 0.5, -0.15),
  polygon(12, [1.3, 0.6, 1.3], 0.5),
  polygon(12, [1.3, 0.6, 1.3], 2),
  polygon(10, [1.5, 0.68]),
  polygon(5, [1.17]),
  "M-1.1-1.1H1.1L.3 0 1.1 1.1H-1.1L-.3 0Z",
];

/** How a marker is filled and rimmed. @param {Marker} marker */
export const paintOf = ({ color, paper, radius, hollow }) =>
  hollow
    ? { fill: paper, stroke: color, width: Math.max(0.4 * radius, 0.8), radius: 0.85 * radius }
    : { fill: color, stroke: paper, width: radius > 2.5 ? 0.2 * radius : 0, radius };

/** A marker to stand in text. @param {number} shape @param {string} color */
export function markerIcon(shape, color, hollow = false) {
  const paint = hollow ? { fill: "none", stroke: color, "stroke-width": 0.45 } : { fill: color };
  const path = svg("path", { d: SHAPES[shape], ...paint });
  return svg("svg", { class: "marker", viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": true }, path);
}
