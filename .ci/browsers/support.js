// What the browsers in package.json's browserslist lack, by MDN's data.

import { createRequire } from "node:module";
import browserslist from "browserslist";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = {};
for (const each of browserslist()) {
  const [name, version] = each.replace("ios_saf", "safari_ios").split(" ");
  OLDEST[name] = Math.min(OLDEST[name] ?? Infinity, Number.parseFloat(version));
}

/** For each oldest browser, MDN's statements of the ways in which it has the feature. */
function ways({ __compat }) {
  return Object.entries(OLDEST).map(([name, version]) =>
    [__compat.support[name] ?? []].flat().filter((way) => {
      const added = Number.parseFloat(String(way.version_added).replace("≤", ""));
      const isGone = Number.parseFloat(way.version_removed) <= version;
      return added <= version && !isGone && !way.flags && !way.alternative_name;
    }),
  );
}

export function isMissing(feature) {
  return ways(feature).some((list) => list.every((way) => way.prefix));
}

export function prefixesNeeded(feature) {
  const prefixedOnly = ways(feature).filter((list) => list.every((way) => way.prefix));
  return new Set(prefixedOnly.flat().map((way) => way.prefix));
}

/** The named parts of a feature, as [name, feature]. */
export function parts(feature) {
  return Object.entries(feature).filter(([, part]) => part.__compat);
}
