// What the browser keeps across reloads. A browser may refuse or be full; the page then works from memory alone.

function store(name) {
  const attempt = (use, fallback) => {
    try {
      return use(window[name]) ?? fallback;
    } catch {
      return fallback;
    }
  };
  return {
    get: (key, fallback = null) => attempt((storage) => JSON.parse(storage.getItem(key)), fallback),
    set: (key, value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
    remove: (key) => attempt((storage) => storage.removeItem(key)),
    keys: () => attempt((storage) => Object.keys(storage), []),
  };
}

export const inBrowser = store("localStorage");
export const inTab = store("sessionStorage");

// crypto.randomUUID is missing on a plain-HTTP page beyond localhost.
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
