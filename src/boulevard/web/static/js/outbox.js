// Unsent actions, kept in the browser so that they outlast a reload or a closed tab.

const PREFIX = "unsent:";

/**
 * @param {string} gameId
 * @param {Unsent} unsent
 */
export function keep(gameId, unsent) {
  try {
    if (unsent.actions.length) localStorage.setItem(PREFIX + gameId, JSON.stringify(unsent));
    else localStorage.removeItem(PREFIX + gameId);
  } catch {
    // Storage is full or switched off. The open page still holds the actions.
  }
}

/** @returns {Map<string, Unsent>} What earlier pages left, by game. */
export function leftovers() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map(ours.map(([key, json]) => [key.slice(PREFIX.length), JSON.parse(json)]));
  } catch {
    return new Map();
  }
}
