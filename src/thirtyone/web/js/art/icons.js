/** Draws the icons. */
import { svgPicture } from "./svg.js";

const SOLID = 'fill="currentColor" stroke="none"';

const SHAPES = {
  menu: '<path d="M4 7h16M4 12h16M4 17h16"/>',
  close: '<path d="M6 6l12 12M18 6L6 18"/>',
  tick: '<path d="M5 13l5 5 9-12"/>',
  back: '<path d="M14 5l-7 7 7 7"/>',
  next: '<path d="M10 5l7 7-7 7"/>',
  hurry: '<path d="M5 6l6 6-6 6M13 6l6 6-6 6"/>',
  more: '<path stroke-width="3.2" d="M5 12h.1M12 12h.1M19 12h.1"/>',
  up: '<path d="M12 19V5M6 11l6-6 6 6"/>',
  smile: '<circle cx="12" cy="12" r="9"/><path d="M8.5 14q3.5 4 7 0M9 9.5v.1M15 9.5v.1"/>',
  plus: '<path d="M12 5v14M5 12h14"/>',
  help: '<circle cx="12" cy="12" r="9"/><path d="M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 17v.1"/>',
  history: '<circle cx="12" cy="12" r="9"/><path d="M12 7v5l3 2"/>',
  people:
    '<circle cx="9" cy="8" r="3.5"/><path d="M2.5 20a6.5 6.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 14.5a6.5 6.5 0 0 1 3.5 5.5"/>',
  person: '<circle cx="12" cy="8" r="4"/><path d="M4.5 20.5a7.5 7.5 0 0 1 15 0"/>',
  calendar: '<rect x="4" y="5" width="16" height="15" rx="2"/><path d="M8 3v4M16 3v4M4 10h16M9 15l2 2 4-4"/>',
  ladder: '<path d="M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10"/>',
  play: '<path d="M8 5l11 7-11 7z"/>',
  globe: '<circle cx="12" cy="12" r="9"/><path d="M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18"/>',
  letters: '<path d="M1 19L7 5l6 14M3 14.5h8M23 11v8"/><circle cx="19.5" cy="15.3" r="3.5"/>',
  pencil: '<path d="M4 20l1-5L16 4l4 4L9 19zM13 7l4 4"/>',
  screen: '<rect x="3" y="5" width="18" height="12" rx="2"/><path d="M8 21h8"/>',
  hint: '<path d="M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4"/>',
  graph: '<path d="M4 4v16h16M8 15l4-5 3 3 5-7"/>',
  download: '<path d="M12 4v11M7 11l5 5 5-5M5 20h14"/>',
  warning: '<path d="M12 4l9 16H3zM12 10v4M12 17v.1"/>',
  bus: '<path d="M3 17V7a2 2 0 0 1 2-2h13l3 7v5zM3 12h18M9 5v7M15 5v7"/><circle cx="7.5" cy="18" r="1.5"/><circle cx="16.5" cy="18" r="1.5"/>',
  waves: '<path d="M2 7q2.5-3 5 0t5 0 5 0 5 0M2 12q2.5-3 5 0t5 0 5 0 5 0M2 17q2.5-3 5 0t5 0 5 0 5 0"/>',
  token: `<circle cx="12" cy="12" r="11" ${SOLID}/><circle cx="12" cy="12" r="6.5" stroke="#0005" stroke-width="1.6"/>`,
  heart: `<path ${SOLID} d="M12 22C5 16.5 1 13 1 8a5.7 5.7 0 0 1 11-2 5.7 5.7 0 0 1 11 2c0 5-4 8.5-11 14z"/>`,
  crown: `<path ${SOLID} d="M2 7l5.5 4.5L12 4l4.5 7.5L22 7l-2 10.5H4zM4 19h16v2H4z"/>`,
};

/** @param {keyof typeof SHAPES} name */
export const icon = (name) => svgPicture(name, "0 0 24 24", "icon", () => SHAPES[name]);
