// The built binary, its saved arrays, and a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const target = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
export const binary = process.env.HYPERREACH ?? join(target, "debug/hyperreach");
export const folder = mkdtempSync(join(tmpdir(), "hyperreach-"));

const places = (process.env.PATH ?? "").split(delimiter);
const names = ["chromium", "chromium-browser", "google-chrome"];
const found = names.flatMap((name) => places.map((place) => join(place, name))).find(existsSync);
// CI's Vulkan validation is for our shaders, and not for the browser's own.
const env = { ...process.env, VK_INSTANCE_LAYERS: "" };
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? found, env });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs it in the folder. @param {string} line The arguments, split at spaces. */
export function hyperreach(line) {
  return execFileSync(binary, line.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** An array that hyperreach wrote, as a function of a cell. @param {string} name */
export function readArray(name) {
  const bytes = readFileSync(join(folder, name));
  const start = 10 + bytes.readUInt16LE(8);
  const [, type, shape] =
    /'descr': '.(\w+)'.*True.*\((.*)\)/.exec(bytes.toString("latin1", 0, start)) ?? [];
  const sides = shape
    .split(",")
    .filter((side) => side.trim())
    .map(Number);
  const size = Number(type[1]);
  return (/** @type {number[]} */ cell) => {
    const at =
      start + size * cell.reduceRight((index, place, axis) => index * sides[axis] + place, 0);
    return type === "f8" ? bytes.readDoubleLE(at) : bytes.readIntLE(at, size);
  };
}

/** The distances of a job. @param {string} job */
export function distancesOf(job) {
  hyperreach(`reach ${job} --save-distance distances.npy`);
  return readArray("distances.npy");
}

/** @param {Page} page */
export async function settle(page) {
  await page.waitForSelector("#explorer[aria-busy=false]");
}

/**
 * Opens a page for one test, which fails if it has an error or asks another server for anything.
 * @param {import("node:test").TestContext} test @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(test, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const isOwn =
      request.url().startsWith(address.split("#")[0]) || /^(blob|data):/.test(request.url());
    if (!isOwn) faults.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await settle(page);
  return page;
}

/** @param {Page} page @param {string} selector @param {string} value */
export async function set(page, selector, value) {
  const isList = await page.$eval(selector, (field) => field.tagName === "SELECT");
  await (isList ? page.selectOption(selector, value) : page.fill(selector, value));
  if (!isList) await page.press(selector, "Tab");
  await settle(page);
}

/** What the readout says: the place's parts, and the value. @param {Page} page */
export async function readout(page) {
  const { place = "", value } = await page.$eval("#readout", (line) => ({ ...line.dataset }));
  return { parts: place.replaceAll("−", "-").split(","), value: Number(value), place };
}

/** Moves the pointer over the picture, from its bottom left. @param {Page} page */
export async function hoverAll(page, steps = 6) {
  const box = await page.locator("#picture").boundingBox();
  assert(box);
  const tiles = [];
  for (let point = 0; point < steps * steps; point++) {
    const across = 0.2 + (0.62 * (point % steps)) / (steps - 1);
    const down = 0.75 - (0.67 * Math.floor(point / steps)) / (steps - 1);
    const [x, y] = [box.x + across * box.width, box.y + down * box.height];
    await page.mouse.move(x, y);
    const tile = await readout(page);
    if (tile.place) tiles.push({ ...tile, x, y });
  }
  assert(new Set(tiles.map((tile) => tile.place)).size >= steps, "few tiles were met");
  return tiles;
}

/**
 * Checks what the pointer meets against the cells behind each tile.
 * @param {Page} page @param {number[]} sides @param {(cells: number[][]) => number} expected
 */
export async function checkTiles(page, sides, expected) {
  for (const { parts, value, place } of await hoverAll(page)) {
    const cells = parts.reduce(
      (known, part, axis) => {
        const [first, last = first] =
          part === "*" ? [0, sides[axis] - 1] : part.split("…").map(Number);
        return Array.from({ length: last - first + 1 }, (_, step) =>
          known.map((cell) => [...cell, first + step]),
        ).flat();
      },
      /** @type {number[][]} */ ([[]]),
    );
    const wanted = expected(cells);
    assert(
      Object.is(value, wanted) || Math.abs(value - wanted) < 1e-5,
      `${place} reads ${value}, not ${wanted}`,
    );
  }
}

/**
 * Goes through every layer and reduction of a job on five axes, as a user would.
 * @param {Page} page @param {string} job @param {number[]} sides
 */
export async function checkLayers(page, job, sides) {
  const distance = distancesOf(job);
  hyperreach(`reach ${job} --moves 3 --save exact.npy`);
  const exact = readArray("exact.npy");
  /** @type {(cells: number[][], pick: (all: number[]) => number) => number} */
  const reduced = (cells, pick) => {
    const reached = cells.map(distance).filter((moves) => moves >= 0);
    return reached.length ? pick(reached) : Number.NaN;
  };
  /** @type {Record<string, (cell: number[]) => boolean>} */
  const sets = {
    exact: (cell) => exact(cell) === 1,
    within: (cell) => distance(cell) >= 0 && distance(cell) <= 3,
    new: (cell) => distance(cell) === 3,
  };
  const checkSets = async () => {
    for (const [layer, has] of Object.entries(sets)) {
      await set(page, "#layer", layer);
      await set(page, "#move", "3");
      await checkTiles(page, sides, (cells) => cells.filter(has).length / cells.length);
    }
  };
  await set(page, "#role-1", "shown");
  await set(page, "#role-4", "fixed");
  await set(page, "#place-4", "0");
  await checkTiles(page, sides, (cells) => reduced(cells, (all) => all[0]));
  await checkSets();
  await set(page, "#role-1", "share");
  await checkSets();
  /** @type {Record<string, (all: number[]) => number>} */
  const picks = {
    least: (all) => Math.min(...all),
    mean: (all) => all.reduce((sum, moves) => sum + moves) / all.length,
    greatest: (all) => Math.max(...all),
  };
  for (const [name, pick] of Object.entries(picks)) {
    await set(page, "#role-1", name);
    await checkTiles(page, sides, (cells) => reduced(cells, pick));
  }
}

/** The route that the page lists to a cell, as its cells' names. @param {Page} page @param {string} cell */
export async function routeTo(page, cell) {
  await set(page, "#pick", cell);
  return page.locator("#route li").allTextContents();
}

/** The route that the command gives. @param {string} job @param {string} cell @returns {number[][]} */
export function knownRoute(job, cell) {
  return JSON.parse(hyperreach(`reach ${job} --to ${cell} --format json`)).route ?? [];
}
