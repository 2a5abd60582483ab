// Asking the server.

export class Refusal extends Error {}

/** GET without a body; else POST it, as JSON unless it is a file. `onWait` hears why an answer is late. */
export async function ask(route, body, { signal, onWait } = {}) {
  const request = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  for (;;) {
    const response = await fetch(`/api/${route}`, { signal, ...(body && { method: "POST", ...request }) }).catch(() => {
      signal?.throwIfAborted();
      throw new Refusal("The server does not answer. Start “bandida play” again; your progress is kept.");
    });
    const answer = await response.json().catch(() => ({ error: `The server refused that: ${response.statusText}.` }));
    signal?.throwIfAborted();
    if (!answer.error) return answer;
    if (!answer.retry) throw new Refusal(answer.error);
    onWait?.(answer.error);
  }
}

/** Hands a refusal's text to `show`. A question that was dropped needs no word, and anything else is a bug. */
export const reportTo = (show) => (error) => {
  if (error instanceof Refusal) show(error.message);
  else if (error.name !== "AbortError") throw error;
};

const LARGEST_FILE = 2 ** 20;

/** Sends a file, but of a huge one only enough for the server to refuse it by its size. */
export const sendFile = (route, file) => ask(route, file.slice(0, LARGEST_FILE + 1));

let line = Promise.resolve();
let waiting = 0;

/** Runs the changes to a game one after another, so that each starts from what the last one left. */
export function inTurn(change) {
  waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  const done = line.then(change).finally(() => document.body.setAttribute("aria-busy", String(--waiting > 0)));
  line = done.catch(() => {});
  return done;
}

export const busy = () => waiting > 0;

let question = new AbortController();

/** Drops the solver's open question, which frees the solver, and gives the signal for a new one. */
export function newQuestion() {
  question.abort();
  question = new AbortController();
  return question.signal;
}
