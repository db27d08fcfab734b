/** A time axis counts days from 1 January 1970. Dates are written as the server's captions do (catalog/words.py). */

import { number } from "./format.js";

/** In milliseconds. */
export const DAY = 86_400_000;

/** As 2024-01-30. It has a time of day only if that tells it from one `precision` days away. @param {number} days */
export function date(days, precision = 0) {
  const unit = [DAY, 60_000, 1000].find((unit) => unit <= DAY * precision) ?? 1;
  const moment = new Date(Math.round((days * DAY) / unit) * unit);
  const year = moment.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) return `day ${number(days)}`;
  const full = moment.toISOString().replace("T", " ");
  return full.replace(/(( 00:00)?:00)?\.000Z$|Z$/, "");
}

/** A coordinate in words. As on a plot's ticks, four digits take no comma: they may be a year. @param {{time?: boolean}} axis @param {number} value */
export const onAxis = ({ time }, value) => (time ? date(value) : number(value).replace(/^(−?\d),(\d{3})$/, "$1$2"));

/** The days of a date that is written as `date` writes it, or NaN. @param {string} text */
export function daysOf(text) {
  const [, day, time = "00:00"] = text.trim().match(/^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d[:.\d]*))?$/) ?? [];
  const days = Date.parse(`${day}T${time}Z`) / DAY;
  // Date takes 30 February for a day in March.
  return Number.isFinite(days) && date(days).startsWith(day) ? days : NaN;
}
