/** Writes the SVG shapes that portraits and German cards are made of. Both are 100 wide. */

const INK = "#26201c";

/** Draws a shape, and its mirror image on the right. @param {string} left */
export const mirrored = (left) => `${left}<g transform="matrix(-1 0 0 1 100 0)">${left}</g>`;
/** @param {number} x @param {number} y @param {number} r @param {string} [fill] */
export const dot = (x, y, r, fill = INK) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
/** @param {number} x @param {number} y @param {number} rx @param {number} ry @param {string} [fill] */
export const oval = (x, y, rx, ry, fill = INK) => `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
/** @param {string} path @param {string} [fill] */
export const shape = (path, fill = INK) => `<path d="${path}" fill="${fill}"/>`;
/** @param {string} path @param {number} [width] @param {string} [colour] */
export const line = (path, width = 3, colour = INK) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
/** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} r @param {string} fill */
export const box = (x, y, width, height, r, fill) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${r}" fill="${fill}"/>`;
