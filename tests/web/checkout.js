// The project's files, by their paths from the top of the checkout.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
/** @param {string} path */
export const read = (path) => readFileSync(join(checkout, path), "utf8");
/** @param {string} folder */
export const filesIn = (folder) => readdirSync(join(checkout, folder), { recursive: true }).map((name) => join(folder, `${name}`));
