// Where each tile goes, as in the PNGs: the shown axes run right and up by turns, each pair round
// the one before, and an odd axis left over numbers panels.

import { MOST_TILES } from "./state.js";
import { clamp } from "./words.js";

/** The most tiles along a lone axis or pair. A zoom fetches finer ones. */
const LONGEST = 1024;
/** In pixels. */
const THINNEST_BOARD = 60;
const LARGEST_CELL = 120;

/** @param {Span} span */
export function tilesOf({ start, end, bin }) {
  return Math.ceil((end - start) / bin);
}

/** @param {About} about @param {Role[]} axes @param {number[]} shown @returns {Span[]} */
function spansOf(about, axes, shown) {
  if (about.onlyView && about.view) return about.view.spans;
  const spans = axes.map((role, axis) => {
    const end = about.sides[axis];
    if (typeof role === "number") return { start: role, end: role + 1, bin: 1 };
    return { start: 0, end, bin: role === "*" ? end : Math.ceil(end / LONGEST) };
  });
  const along = shown.map((axis) => spans[axis]);
  while (along.reduce((tiles, span) => tiles * tilesOf(span), 1) > MOST_TILES) {
    along.reduce((a, b) => (tilesOf(b) > tilesOf(a) ? b : a)).bin *= 2;
  }
  return spans;
}

/** @param {About} about @param {Role[]} axes @returns {Layout} */
export function layOut(about, axes) {
  const shown = [...axes.keys()].filter((axis) => axes[axis] === ":");
  const spans = spansOf(about, axes, shown);
  const panelAxis = shown.length > 1 && shown.length % 2 === 1 ? shown[shown.length - 1] : null;
  /** @type {Layout} */
  const layout = { spans, shown, levels: [[], []], panelAxis, size: [1, 1] };
  /** @param {number} direction @param {number | null} axis @param {number} tiles */
  const nest = (direction, axis, tiles) => {
    const [item, depth] = [layout.size[direction], layout.levels[direction].length];
    const gap = depth === 0 ? 0 : Math.max(2 * depth - 1, axis === null ? Math.ceil(item / 8) : 0);
    layout.levels[direction].push({ axis, tiles, item, pitch: item + gap });
    layout.size[direction] = tiles * (item + gap) - gap;
  };
  for (const [rank, axis] of shown.entries()) {
    if (axis !== panelAxis) nest(rank % 2, axis, tilesOf(spans[axis]));
  }
  if (panelAxis !== null) {
    const panels = tilesOf(spans[panelAxis]);
    const ideal = Math.sqrt((panels * layout.size[1]) / layout.size[0]);
    const columns = clamp(Math.ceil(ideal), 1, panels);
    nest(0, null, columns);
    nest(1, null, Math.ceil(panels / columns));
  }
  return layout;
}

/** The bottom left corner of a cell's place. @param {Layout} layout @param {Cell} cell */
export function pointOf({ spans, levels, panelAxis }, cell) {
  const along = (/** @type {number} */ axis) => (cell[axis] - spans[axis].start) / spans[axis].bin;
  const panel = panelAxis === null ? 0 : Math.floor(along(panelAxis));
  const columns = levels[0][levels[0].length - 1].tiles;
  return levels.map((nested, direction) =>
    nested.reduce((sum, { axis, tiles, pitch }, depth) => {
      if (axis !== null) return sum + pitch * (depth === 0 ? along(axis) : Math.floor(along(axis)));
      return (
        sum + pitch * (direction === 0 ? panel % columns : tiles - 1 - Math.floor(panel / columns))
      );
    }, 0),
  );
}

/**
 * The cell at a point, with the first place on each hidden axis; null in a gap.
 * @param {Layout} layout @param {number[]} point @returns {Cell | null}
 */
export function cellAt({ spans, levels, panelAxis, size }, point) {
  const cell = spans.map((span) => span.start);
  const grid = [0, 0];
  for (const [direction, nested] of levels.entries()) {
    let rest = point[direction];
    if (rest < 0 || rest >= size[direction]) return null;
    for (let depth = nested.length - 1; depth >= 0; depth--) {
      const { axis, tiles, item, pitch } = nested[depth];
      const step = depth === 0 ? rest : Math.floor(rest / pitch);
      rest -= step * pitch;
      if (rest >= item) return null;
      if (axis !== null) cell[axis] += Math.floor(step * spans[axis].bin);
      else grid[direction] = direction === 0 ? step : tiles - 1 - step;
    }
  }
  if (panelAxis !== null) {
    const columns = levels[0][levels[0].length - 1].tiles;
    cell[panelAxis] += (grid[0] + columns * grid[1]) * spans[panelAxis].bin;
  }
  return cell.every((place, axis) => place < spans[axis].end) ? cell : null;
}

/** Its place in a list of tiles, or -1. @param {Span[]} spans @param {Cell} cell */
export function tileOf(spans, cell) {
  let tile = 0;
  for (let axis = spans.length - 1; axis >= 0; axis--) {
    const { start, end, bin } = spans[axis];
    if (cell[axis] < start || cell[axis] >= end) return -1;
    tile = tile * tilesOf(spans[axis]) + Math.floor((cell[axis] - start) / bin);
  }
  return tile;
}

/** A tile's first cell. @param {Span[]} spans @param {number} tile @returns {Cell} */
export function cellOf(spans, tile) {
  let rest = tile;
  return spans.map((span) => {
    const step = rest % tilesOf(span);
    rest = (rest - step) / tilesOf(span);
    return span.start + step * span.bin;
  });
}

/** @param {Layout} layout @param {Box} plot @param {State["zoom"]} zoom @returns {Camera} */
export function aim({ size: [width, height], shown }, plot, [x, y, times]) {
  const scale = times * Math.min(plot.width / width, plot.height / height, LARGEST_CELL);
  // A long, thin board is stretched into a band that can be seen.
  const least = shown.length <= 2 ? THINNEST_BOARD : 0;
  const [sx, sy] = [Math.max(scale, least / width), Math.max(scale, least / height)];
  /** How far the layout's start lies from the plot's. @type {(length: number, room: number, centre: number) => number} */
  const inset = (length, room, centre) =>
    length <= room ? (room - length) / 2 : clamp(room / 2 - centre * length, room - length, 0);
  const left = plot.x + inset(width * sx, plot.width, x);
  return { plot, sx, sy, left, bottom: plot.y + plot.height - inset(height * sy, plot.height, y) };
}

/** @param {Camera} camera @param {number} x @param {number} y */
export function pointUnder(camera, x, y) {
  return [(x - camera.left) / camera.sx, (camera.bottom - y) / camera.sy];
}

/**
 * The zoom that is `factor` times as close, and has a point of the layout under a pixel.
 * @param {Layout} layout @param {Box} plot @param {State["zoom"]} zoom @param {number} factor
 * @param {number[]} point @param {number[]} pixel @returns {State["zoom"]}
 */
export function zoomed(layout, plot, zoom, factor, point, [x, y]) {
  const bin = Math.max(...layout.shown.map((axis) => layout.spans[axis].bin));
  const fitted = Math.min(plot.width / layout.size[0], plot.height / layout.size[1]);
  const most = Math.max(1, (LARGEST_CELL * (layout.shown.length <= 2 ? bin : 1)) / fitted);
  const times = clamp(zoom[2] * factor, 1, most);
  if (times === 1) return [0.5, 0.5, 1];
  const { sx, sy } = aim(layout, plot, [0.5, 0.5, times]);
  /** @type {(at: number, room: number, size: number) => number} */
  const centre = (at, room, size) =>
    clamp(at / size, Math.min(room / size / 2, 0.5), Math.max(1 - room / size / 2, 0.5));
  return [
    centre(point[0] + (plot.x + plot.width / 2 - x) / sx, plot.width / sx, layout.size[0]),
    centre(point[1] - (plot.y + plot.height / 2 - y) / sy, plot.height / sy, layout.size[1]),
    times,
  ];
}

/**
 * The spans to fetch: of a flat board in bins, only the part in sight, and that more finely.
 * @param {Layout} layout @param {Camera} camera @returns {Span[]}
 */
export function spansInSight({ spans, shown }, camera) {
  const { x, y, width, height } = camera.plot;
  const [low, high] = [pointUnder(camera, x, y + height), pointUnder(camera, x + width, y)];
  return spans.map((span, axis) => {
    const direction = shown.indexOf(axis);
    if (direction < 0 || shown.length > 2 || span.bin === 1) return span;
    const first = clamp(Math.floor(low[direction] * span.bin), 0, span.end - 1);
    const end = clamp(Math.ceil(high[direction] * span.bin), first + 1, span.end);
    const bin = Math.ceil((end - first) / LONGEST);
    return {
      start: first - (first % bin),
      end: Math.min(Math.ceil(end / bin) * bin, span.end),
      bin,
    };
  });
}
