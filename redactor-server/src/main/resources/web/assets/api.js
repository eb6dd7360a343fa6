const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 5000;
/** The node sends something every 5 s, so a connection that is quiet for this long is dead. */
const PATIENCE_MS = 12000;
const NODE = new URL("..", import.meta.url);

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export const callPath = (callId, action) => `calls/${encodeURIComponent(callId)}/${action}`;

/** The node said no. The message is its reason. */
export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** A GET, or with a body a POST. The credential is a token or the operator's key, and never goes into a URL. */
export async function ask(path, credential, { body, headers, signal = AbortSignal.timeout(PATIENCE_MS) } = {}) {
  if (/[^ -~]/.test(credential)) throw new Refusal(401, "a header cannot carry this credential");
  const response = await fetch(new URL(path, NODE), {
    method: body ? "POST" : "GET",
    headers: { ...headers, authorization: `Bearer ${credential}` },
    body: JSON.stringify(body),
    signal,
  });
  if (!response.ok) throw new Refusal(response.status, (await response.text()).trim());
  return response;
}

/**
 * Follows a call's events, reconnecting and catching up by itself. `onLink` is told "live" or "lost". It resolves with
 * why it stopped: "ended", "expired" or "refused". EventSource would not do, since it cannot send a header.
 */
export async function follow(callId, token, onEvent, onLink = () => {}) {
  let lastId = "0";
  for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(2 * retryMs, SLOWEST_RETRY_MS)) {
    const connection = new AbortController();
    const abortSoon = () => setTimeout(() => connection.abort(), PATIENCE_MS);
    let watchdog = abortSoon();
    try {
      const headers = { "last-event-id": lastId };
      const response = await ask(callPath(callId, "events"), token, { headers, signal: connection.signal });
      onLink("live");
      retryMs = FIRST_RETRY_MS;
      for await (const { id, event, data } of messages(response)) {
        clearTimeout(watchdog);
        watchdog = abortSoon();
        if (!event) continue;
        lastId = id;
        onEvent(event, JSON.parse(data));
        if (event === "ended") return "ended";
      }
    } catch (failure) {
      if (failure.status === 404) return "ended";
      if (failure.status === 401) return failure.message.includes("expired") ? "expired" : "refused";
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
    onLink("lost");
    await pause(retryMs);
  }
}

/** Each server-sent message's fields. A heartbeat has no event. */
async function* messages(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop();
    yield* blocks.map((block) => Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s))));
  }
}
