/** Draws the emblem of each feat, and the ladder's star. */
import { svgPicture } from "./svg.js";

const STAR = "M12 2l3 6.6 7.2.8-5.4 4.9 1.5 7.1L12 17.8l-6.3 3.6 1.5-7.1L1.8 9.4 9 8.6z";
const THIRTY_ONE = '<path d="M4 7.5a3 2.6 0 1 1 3.2 4 3.2 3 0 1 1-3.5 4.6M15.5 8l3.5-2.7v13"/>';

/** @type {Record<string, string>} */
const EMBLEMS = {
  first_win: '<path d="M6 21V4M6 5c4-3 8 3 13 0v9c-5 3-9-3-13 0"/>',
  blitz: THIRTY_ONE,
  nerves: '<path d="M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z"/><path d="M12 8v5M12 16.5v.1"/>',
  comeback:
    '<circle cx="12" cy="12" r="9"/><circle cx="12" cy="12" r="4"/><path d="M6 6l3 3M18 6l-3 3M6 18l3-3M18 18l-3-3"/>',
  company:
    '<circle cx="8" cy="9" r="3"/><circle cx="16.5" cy="9" r="3"/><path d="M2.5 19a5.5 4.5 0 0 1 9.7-2.5 5.5 4.5 0 0 1 9.3 2.5"/>',
  two_blitzes: '<path d="M9 3L4 13h5l-2 8M19 3l-5 10h5l-2 8"/>',
  untouched: '<path d="M7 4h10l4 6-9 11-9-11zM3 10h18M9 10l3 10 3-10"/>',
  hat_trick: '<path d="M7 17L6 5h12l-1 12M2.5 16c4 4.5 15 4.5 19 0M6.7 13h10.6"/>',
  crowd: '<path d="M9 20V8h6v12M3 20v-7h6M21 20v-5h-6M2 20h20M12 3v1.5"/>',
  expert: '<path d="M20 4h-4.5L7 14l3 3 10-8.5zM5 12l7 7M8 16l-4 4"/>',
  travelled: '<circle cx="12" cy="12" r="9"/><path d="M16 8l-2.5 5.5L8 16l2.5-5.5z"/>',
  regular: '<path d="M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z"/>',
  collector: '<rect x="4" y="7" width="10" height="14" rx="2"/><path d="M8 4h7.5a2 2 0 0 1 2 2v11M21 7v7"/>',
  ladder: '<path d="M8 4h8v6a4 4 0 0 1-8 0zM8 6H4c0 3 1 5 4 5M16 6h4c0 3-1 5-4 5M12 14v6M8 20h8"/>',
};

/** @param {string} id */
export const featPicture = (id) => svgPicture(`feat ${id}`, "0 0 24 24", "icon", () => EMBLEMS[id] ?? THIRTY_ONE);

export const starPicture = () => svgPicture("star", "0 0 24 24", "icon", () => `<path d="${STAR}"/>`);
