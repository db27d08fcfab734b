/** Where an axis has its ticks: at least two of them, and none that overprints its neighbour. */

import { DAY, date } from "../lib/dates.js";
import { clamp, number } from "../lib/format.js";
import { literal } from "../lib/plotly.js";
import { widthOf, within } from "./text.js";

/** @import {Pair} from "../state/types.js" */

const REGULAR = 400;
const FEWEST_LETTERS = 4;

/** The nth of …, 0.5, 1, 2, 5, 10, …, counted from 1. @param {number} n */
const roundNumber = (n) => Number(`${[1, 2, 5][((n % 3) + 3) % 3]}e${Math.floor(n / 3)}`);

/** A round distance between ticks that gives about `most` of them, and `fewest` at least. @param {Pair} range @param {number} most */
export function tickStep([low, high], most, fewest = 2) {
  const least = (high - low) / most;
  let n = 3 * Math.floor(Math.log10(least));
  while (roundNumber(n) < least) n++;
  // A label at the very end of the axis may be left out for lack of room.
  const rim = 0.04 * (high - low);
  /** @param {number} step */
  const count = (step) => Math.floor((high - rim) / step) - Math.ceil((low + rim) / step) + 1;
  while (count(roundNumber(n)) < fewest && roundNumber(n) > (high - low) / 10) n--;
  return roundNumber(n);
}

/** A label as wide as the widest that Plotly writes. It shortens 20,000 to 20k and 0.0002 to 200μ, and has powers of ten beyond its prefixes. @param {Pair} range @param {number} step */
export function widestTick([low, high], step) {
  const largest = Math.max(-low, high, step);
  const decimals = (/** @type {number} */ unit) => clamp(-Math.floor(Math.log10(step / unit) + 1e-9), 0, 20);
  const sign = low <= -step ? "−" : "";
  const inUnits = (/** @type {number} */ unit) => sign + (largest / unit).toFixed(decimals(unit));
  const power = Math.floor(Math.log10(largest));
  if (Math.abs(power) <= 3) return inUnits(1);
  if (power < -15 || power >= 15) return `${inUnits(10 ** power)}×10${power}`;
  return `${inUnits(1000 ** Math.floor(power / 3))}k`;
}

/** Round numbers for a logarithmic axis, as many as have room. @param {Pair} range in powers of ten @param {number} pixels @param {number} type */
export function logTicks([low, high], pixels, type) {
  const perDecade = pixels / (high - low);
  const room = 4.5 * type;
  if (high - low < 1) return { dtick: `L${tickStep([10 ** low, 10 ** high], pixels / (1.5 * room))}` };
  const powers = Math.floor(high) - Math.ceil(low) + 1;
  const digits = perDecade > 3.3 * room ? [1, 2, 5] : perDecade > 2 * room || powers < 2 ? [1, 3] : [1];
  const stride = powers > 2 ? Math.ceil(room / perDecade) : 1;
  const values = [];
  for (let power = Math.floor(low); power <= high; power++) {
    if (power % stride === 0) values.push(...digits.map((digit) => Number(`${digit}e${power}`)));
  }
  return { tickvals: values, ticktext: values.map((value) => number(value)) };
}

/** Distances between ticks, in days: seconds, minutes, hours and days that a clock or a calendar divides evenly. */
const TIME_STEPS = [
  ...[1, 5, 15, 30].flatMap((n) => [n / 86_400, n / 1440]),
  ...[1, 3, 6, 12].map((hours) => hours / 24),
  ...[1, 2, 3, 7, 14],
].sort((a, b) => a - b);
const MONTH = 365.2425 / 12;
/** Months are counted from the year 0, so that strides fall on round years. */
const MONTHS_BEFORE = 12 * 1970;
const monthAndYear = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });

/** The multiples of a step within a range. @param {Pair} range @param {number} step */
function multiples([low, high], step) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Round dates or times, as many as have room. @param {Pair} range in days @param {number} pixels @param {number} type */
export function timeTicks(range, pixels, type, upright = false) {
  const span = range[1] - range[0];
  /** The least step, in days, for labels that are so many sizes of type wide. @param {number} width */
  const least = (width) => span / Math.max(pixels / ((upright ? 3.5 : width) * type), 2.5);
  const step = TIME_STEPS.find((step) => step >= least(6.5));
  if (step) {
    const tickvals = multiples(range, step);
    // Midnight is written as its date. If none is in sight, the middle tick has both.
    const written = tickvals.map((days) => date(days, 1 / 86_400));
    const dated = written.some((text) => !text.includes(" ")) ? -1 : Math.floor(written.length / 2);
    const ticktext = written.map((text, i) =>
      i === dated ? text.replace(" ", upright ? "<br>" : " ") : (text.split(" ")[1] ?? text),
    );
    return { tickvals, ticktext };
  }
  const months = [1, 2, 3, 6].find((n) => n * MONTH >= least(5.5));
  const stride = months ?? 12 * Math.max(tickStep([0, span / 365], span / least(4), 0), 1);
  const counted = multiples([MONTHS_BEFORE + range[0] / MONTH - 1, MONTHS_BEFORE + range[1] / MONTH + 1], stride);
  const starts = counted
    .map((month) => new Date(Date.UTC(1970, month - MONTHS_BEFORE)))
    .filter((start) => !Number.isNaN(start.getTime()));
  const ticktext = starts.map((start) => (months ? monthAndYear.format(start) : String(start.getUTCFullYear())));
  return { tickvals: starts.map((start) => start.getTime() / DAY), ticktext };
}

/**
 * Names at evenly spaced places. They are shortened to their room; where that would leave too little to tell them
 * apart, only every second is written, or every third.
 * @param {string[]} names
 * @param {number[]} places
 * @param {number} type
 * @param {{apart: number, widest: number, upright: boolean, toEdge?: (place: number) => number}} room in pixels,
 *   and whether the axis is the upright one. Plotly leaves out a name that reaches past the figure's edge.
 */
export function namedTicks(names, places, type, { apart, widest, upright, toEdge = () => Infinity }) {
  const gap = 0.6 * type;
  const longest = Math.max(...names.map((name) => widthOf(name, type, REGULAR)));
  const needed = upright ? 1.25 * type : Math.min(longest, (FEWEST_LETTERS + 1) * 0.62 * type) + gap;
  for (let stride = Math.ceil(needed / apart); ; stride = Math.ceil(1.3 * stride)) {
    const room = upright ? widest : Math.min(stride * apart - gap, widest);
    const kept = names.filter((_, i) => i % stride === 0);
    const written = kept.map((name) => within(name, type, room, REGULAR));
    if (room === widest || new Set(written).size === new Set(kept).size) {
      const tickvals = places.filter((_, i) => i % stride === 0);
      const ticktext = kept.map((name, i) => within(name, type, Math.min(room, 2 * toEdge(tickvals[i])), REGULAR));
      return { tickvals, ticktext: ticktext.map(literal) };
    }
  }
}
