/**
 * The canvas that holds a plot's points. It repaints only the tiles in which a point came, went, moved or
 * changed its look, so that moving one of 20,000 costs little more than moving one of 20.
 */

import { CanvasPen } from "./pen.js";

/** @import {Point} from "../state/types.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Marker} from "./markers.js" */

const TILE = 8;

export class PointCanvas {
  /** @type {{frame: Frame, points: Point[], markers: Marker[]} | null} */
  #painted = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.pen = new CanvasPen(canvas);
  }

  /** @param {Frame} frame @param {Point[]} points @param {Marker[]} markers */
  paint(frame, points, markers) {
    const before = this.#painted;
    const { pen } = this;
    this.#painted = { frame, points, markers };
    // Tiles are whole screen pixels, or their edges would show as seams.
    const tiles = new Tiles(frame, Math.round(TILE * pen.density) / pen.density);
    const partial = before?.frame === frame && pen.density === devicePixelRatio;
    if (partial) {
      eachChange(before, this.#painted, (point, marker) => tiles.soil(point, marker));
      if (tiles.soiled.size === 0) return;
      pen.context.save();
      pen.context.clip(tiles.outline());
      pen.context.clearRect(0, 0, frame.width + 1, frame.height + 1);
    } else pen.reset(frame);

    for (let i = 0; i < points.length; i++) {
      if (!partial || tiles.touches(points[i], markers[i]))
        pen.marker(frame.px(points[i].x), frame.py(points[i].y), markers[i]);
    }
    if (partial) pen.context.restore();
  }
}

/**
 * Visit the old and the new look of everything that differs. Both lists rise by id.
 * @param {{points: Point[], markers: Marker[]}} a
 * @param {{points: Point[], markers: Marker[]}} b
 * @param {(point: Point, marker: Marker) => void} visit
 */
function eachChange(a, b, visit) {
  for (let i = 0, j = 0; i < a.points.length || j < b.points.length; ) {
    const old = i < a.points.length ? a.points[i].id : Number.MAX_SAFE_INTEGER;
    const now = j < b.points.length ? b.points[j].id : Number.MAX_SAFE_INTEGER;
    const same = a.points[i] === b.points[j] && a.markers[i] === b.markers[j];
    if (!same && old <= now) visit(a.points[i], a.markers[i]);
    if (!same && now <= old) visit(b.points[j], b.markers[j]);
    if (old <= now) i++;
    if (now <= old) j++;
  }
}

class Tiles {
  /** @type {Set<number>} */
  soiled = new Set();

  /** @param {Frame} frame @param {number} size */
  constructor(frame, size) {
    this.frame = frame;
    this.size = size;
    this.columns = Math.ceil(frame.width / size);
    this.rows = Math.ceil(frame.height / size);
    this.flags = new Uint8Array(this.columns * this.rows);
  }

  /** Whether a marker lies on a soiled tile; with `soil`, it soils those that it lies on. @param {Point} point @param {Marker} marker */
  touches(point, marker, soil = false) {
    const x = this.frame.px(point.x);
    const y = this.frame.py(point.y);
    const reach = 1.65 * marker.radius + 2;
    const lastRow = Math.min((y + reach) / this.size, this.rows - 1);
    const lastColumn = Math.min((x + reach) / this.size, this.columns - 1);
    for (let row = Math.max(Math.floor((y - reach) / this.size), 0); row <= lastRow; row++) {
      for (let column = Math.max(Math.floor((x - reach) / this.size), 0); column <= lastColumn; column++) {
        const tile = row * this.columns + column;
        if (!soil && this.flags[tile]) return true;
        if (soil && !this.flags[tile]) this.soiled.add(tile);
        if (soil) this.flags[tile] = 1;
      }
    }
    return false;
  }

  /** @param {Point} point @param {Marker} marker */
  soil(point, marker) {
    this.touches(point, marker, true);
  }

  outline() {
    const path = new Path2D();
    const { size, columns } = this;
    for (const tile of this.soiled) path.rect((tile % columns) * size, Math.floor(tile / columns) * size, size, size);
    return path;
  }
}
