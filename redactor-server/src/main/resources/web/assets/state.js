/** As many as the node keeps. */
const MOST_LINES = 200;

/** A call before its first event. */
export const newState = () => ({
  types: [],
  mask: {},
  progress: { type: null, digits: 0 },
  values: [],
  transaction: null,
  lines: [],
});

/** Changes the state by one of the API's events. */
export function apply(state, name, data) {
  if (name === "call") state.types = data.types;
  if (name === "mask") state.mask = data;
  if (name === "progress") state.progress = data;
  if (name === "transaction") state.transaction = data.result;
  if (name === "value") {
    const earlier = state.values.findIndex((value) => value.type === data.type);
    state.values[earlier < 0 ? state.values.length : earlier] = data;
  }
  if (name === "line") state.lines = [...state.lines, data].sort((a, b) => a.start - b.start).slice(-MOST_LINES);
  return state;
}

/**
 * The values to show, each with a stage: "asked", "reading", "ok" or "uncertain". The open one stands in for an earlier
 * value of its type, except that an uncertain one stays until new digits come.
 */
export function shownValues({ values, progress }) {
  const shown = values.map((value) => ({ ...value, stage: value.status }));
  if (progress.type === null && progress.digits === 0) return shown;
  const at = shown.findIndex((value) => value.type === progress.type);
  const stays = progress.digits === 0 && shown[at]?.stage === "uncertain";
  const open = stays ? shown[at] : { ...progress, stage: progress.digits ? "reading" : "asked" };
  shown[at < 0 ? shown.length : at] = { ...open, open: true };
  return shown;
}
