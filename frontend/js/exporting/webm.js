/**
 * A recorder writes WebM as a live stream, whose length it cannot know, and players then neither show a length nor
 * seek. WebM is a tree of elements, each an id, a size and a body (RFC 8794); the length belongs in Segment > Info.
 */

const SEGMENT = 0x18538067;
const INFO = 0x1549a966;
const DURATION = 0x4489;

/** An id or a size: the zeros that it starts with count the bytes that follow its first. @param {Uint8Array} bytes @param {number} at */
function numberAt(bytes, at) {
  const length = Math.clz32(bytes[at]) - 23;
  const [first, ...rest] = bytes.subarray(at, at + length);
  /** @param {number} start */
  const read = (start) => rest.reduce((value, byte) => 256 * value + byte, start);
  return { next: at + length, asId: read(first), asSize: read(first & (0xff >> length)) };
}

/** The elements that follow one another between two places. @param {Uint8Array} bytes @param {number} from @param {number} to */
function* elementsIn(bytes, from, to) {
  for (let start = from; start < to; ) {
    const id = numberAt(bytes, start);
    const size = numberAt(bytes, id.next);
    const end = size.next + size.asSize;
    yield { id: id.asId, start, body: size.next, end };
    start = end;
  }
}

/** @param {Blob} video @param {number} milliseconds which is the unit of time that recorders use */
export async function withDuration(video, milliseconds) {
  const bytes = new Uint8Array(await video.arrayBuffer());
  /** @param {number} wanted @param {number} from */
  const find = (wanted, from) => [...elementsIn(bytes, from, bytes.length)].find(({ id }) => id === wanted);
  const segment = find(SEGMENT, 0);
  const info = segment && find(INFO, segment.body);
  if (!info) return video;
  const old = [...elementsIn(bytes, info.body, info.end)].find(({ id }) => id === DURATION);
  if (old) {
    const view = new DataView(bytes.buffer);
    if (old.end - old.body === 4) view.setFloat32(old.body, milliseconds);
    else view.setFloat64(old.body, milliseconds);
    return new Blob([bytes], { type: video.type });
  }
  // Info gets a new head, whose size takes two bytes, and the duration as its first element.
  const head = new DataView(new ArrayBuffer(17));
  head.setUint32(0, INFO);
  head.setUint16(4, 0x4000 + info.end - info.body + 11);
  head.setUint16(6, DURATION);
  head.setUint8(8, 0x80 + 8);
  head.setFloat64(9, milliseconds);
  return new Blob([video.slice(0, info.start), head, video.slice(info.body)], { type: video.type });
}
