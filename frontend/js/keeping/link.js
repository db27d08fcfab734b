/** Any JSON value as text for a link's fragment: compressed, then in the URL-safe alphabet of base 64. */

import { publicAddress } from "../lib/address.js";
import { catalog } from "../state/catalog.js";
import { Unreadable } from "./shapes.js";

/** Browsers take far more, but mail and chat programs cut long links short. */
export const LONGEST_LINK = 32_000;

/** @param {unknown} value */
export async function pack(value) {
  // "deflate" carries a checksum, so a link with a changed letter is noticed and never opens to another picture.
  const packed = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The value that `pack` was given. It throws an `Unreadable` otherwise. @param {string} text @returns {Promise<any>} */
export async function unpack(text) {
  const limit = catalog.limits.request_bytes;
  let size = 0;
  // A short link can unpack to gigabytes, so it is measured on the way.
  const measured = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > limit) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(measured)).json();
  } catch {
    throw new Unreadable(
      size > limit
        ? `This link is too large: it unpacks to more than ${limit / 2 ** 20} MB.`
        : "This link is damaged. It may have been cut short on its way; ask for it again.",
    );
  }
}

/** This page's address with `#name=…` holding the value. @param {string} name @param {unknown} value */
export const linkTo = async (name, value) => `${publicAddress()}#${name}=${await pack(value)}`;

/** What follows `#name=` in the address, or null if the fragment is another's. @param {string} name */
export const fragment = (name) => (location.hash.startsWith(`#${name}=`) ? location.hash.slice(name.length + 2) : null);
