// What survives a reload. Where the browser keeps nothing, it lasts as long as the page.

const PREFIX = "bandida/";
const unsaved = new Map();

export function recall(key, otherwise = null) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
