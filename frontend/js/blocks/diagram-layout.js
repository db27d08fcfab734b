/** Where a diagram's nodes go: the root on the left, one column a level, and one row a visible leaf. */

/**
 * @typedef {object} Node
 * @property {number} id
 * @property {number[]} children yes, then no; empty at a leaf, and where the server sent no more
 * @property {string | null} question
 * @property {string} answer
 * @property {number | null} color
 * @property {number[] | null} counts
 * @property {number} points
 * @property {string} impurity
 * @property {number[]} box its rectangle, as fractions of the view
 *
 * @typedef {{node: Node, column: number, row: number, parent: Placed | null}} Placed
 */

/**
 * @param {Map<number, Node>} nodes the root first
 * @param {(node: Node) => boolean} unfolded
 * @returns {{placed: Placed[], columns: number, rows: number}} parents before their children
 */
export function layOut(nodes, unfolded) {
  const layout = { placed: /** @type {Placed[]} */ ([]), columns: 0, rows: 0 };
  /** @param {Node} node @param {Placed | null} parent */
  const place = (node, parent) => {
    const here = { node, parent, column: parent ? parent.column + 1 : 0, row: 0 };
    layout.placed.push(here);
    layout.columns = Math.max(layout.columns, here.column + 1);
    // The server sends at most 400 questions, so this recursion is bounded however deep the tree is.
    const rows = unfolded(node) ? node.children.map((id) => place(/** @type {Node} */ (nodes.get(id)), here)) : [];
    here.row = rows.length ? (rows[0] + rows[1]) / 2 : layout.rows++;
    return here.row;
  };
  place(/** @type {Node} */ (nodes.values().next().value), null);
  return layout;
}

/**
 * The questions to unfold at first: the most useful ones, as many as fit, and those on the way to `current`.
 * @param {Map<number, Node>} nodes in order of usefulness
 * @param {number} columns
 * @param {number} rows
 * @param {number | null} current
 */
export function unfoldedToFit(nodes, columns, rows, current) {
  /** @type {Map<number, Node>} */
  const parents = new Map([...nodes.values()].flatMap((node) => node.children.map((id) => [id, node])));
  /** @type {Set<number>} */
  const open = new Set(current === null ? [] : [current]);
  for (let node = parents.get(current ?? -1); node; node = parents.get(node.id)) open.add(node.id);

  const levels = new Map();
  for (const node of nodes.values()) {
    const parent = parents.get(node.id);
    levels.set(node.id, parent ? levels.get(parent.id) + 1 : 0);
  }
  // Children arrive in the order in which their parents were cut.
  for (const { id } of new Set([...nodes.keys()].flatMap((child) => parents.get(child) ?? []))) {
    const parent = parents.get(id);
    if (!parent || (open.has(parent.id) && open.size + 2 <= rows && levels.get(id) + 2 <= columns)) open.add(id);
  }
  return open;
}
