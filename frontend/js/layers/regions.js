/** The pale colour of where a model answers what. It is stronger where the model is surer. */

/** @import {Layer} from "./index.js" */

const SHADES = 16;
/** The colours below this are classes or clusters, counted from a raster's `first`. The one above it is clear. */
const NEUTRAL = 14;

/** @param {number} shade from 0 to 1 */
const alphaOf = (shade) => 0.055 + 0.155 * shade;

const scratch = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/** Every code's colour, as the four bytes of a pixel. @param {string[]} colors by a mark's colour number */
function paletteOf(colors) {
  const palette = new Uint8ClampedArray(4 * 256);
  for (const [index, color] of colors.entries()) {
    scratch.fillStyle = color; // Read back, any colour is #rrggbb.
    const rgb = [1, 3, 5].map((at) => Number.parseInt(String(scratch.fillStyle).slice(at, at + 2), 16));
    for (let shade = 0; shade < SHADES; shade++) {
      const alpha = alphaOf(shade / (SHADES - 1)) * (index === NEUTRAL ? 2.2 : 1);
      palette.set([...rgb, 255 * alpha], 4 * (index * SHADES + shade));
    }
  }
  return new Uint32Array(palette.buffer);
}

let latest = { key: "", palette: paletteOf([]), image: new ImageData(1, 1) };

/** Runs of pixels, each a byte for its colour and shade and a byte for its length. @type {Layer} */
export function raster({ pen, pixels, color, theme }, mark) {
  const { size, first = 0 } = mark;
  const colors = [...Array.from({ length: NEUTRAL }, (_, index) => color(first + index)), theme.neutral];
  const key = `${size} ${colors}`;
  if (key !== latest.key) latest = { key, palette: paletteOf(colors), image: new ImageData(size, size) };
  const { palette, image } = latest;
  const runs = atob(mark.runs);
  const out = new Uint32Array(image.data.buffer);
  for (let i = 0, at = 0; i < runs.length; i += 2) {
    const end = at + runs.charCodeAt(i + 1);
    out.fill(palette[runs.charCodeAt(i)], at, end);
    at = end;
  }
  if (scratch.canvas.width !== size || scratch.canvas.height !== size)
    scratch.canvas.width = scratch.canvas.height = size;
  scratch.putImageData(image, 0, 0);
  const [x0, y0, x1, y1] = pixels([0, 1, 1, 0]);
  pen.image(scratch.canvas, x0, y0, x1, y1, mark.smooth);
}

/** @type {Layer} */
export function boxes({ pen, pixels, color }, mark) {
  const at = pixels(mark.corners);
  for (const [i, index] of mark.color.entries()) {
    pen.rect(at[4 * i], at[4 * i + 3], at[4 * i + 2], at[4 * i + 1], {
      color: color(index),
      alpha: alphaOf(mark.shade[i]),
    });
  }
}

/** @type {Layer} */
export function area({ pen, pixels, color, theme }, mark) {
  const neutral = mark.color === null;
  pen.fill(pixels(mark.path), {
    color: neutral ? theme.neutral : color(mark.color),
    alpha: neutral ? 0.1 : alphaOf(0.7),
  });
}
