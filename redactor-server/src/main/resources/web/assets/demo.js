import { ask, pause } from "./api.js";
import { byId, el, keyedList, pageSettings, setLook, setText } from "./dom.js";
import { agentPanel } from "./panel.js";
import { Player } from "./player.js";
import { apply, newState } from "./state.js";
import { clock, counted } from "./wording.js";

const POLL_MS = 100;
const DRAW_MS = 50;

const key = pageSettings().get("key") ?? "";
const player = new Player(key);
const showPanel = agentPanel(byId("panel"), "demo", key);
const events = [];
let finished = false;
/** Until the user takes over, the page keeps up with the call. */
let following = true;

try {
  await run(await (await ask("demo/call", key)).json());
} catch ({ status }) {
  const text = status === 401 ? "Open the whole address that the demo printed." : "The demo has stopped.";
  setLook(byId("trouble"), { text, tone: "warn", icon: "alert" });
}

async function run({ title, seconds, caller, agent }) {
  setText(byId("title"), title);
  drawWaveform(byId("caller"), caller);
  drawWaveform(byId("agent"), agent);
  byId("position").max = Math.ceil(seconds);
  wireControls();
  const showSpans = keyedList(byId("spans"), (span) => span, ({ start, end }) => {
    const element = el("i", { role: "img", "aria-label": `Masked from ${clock(start)} to ${clock(end)}` });
    Object.assign(element.style, { left: percent(start, seconds), width: percent(end - start, seconds) });
    return { element };
  });
  setInterval(() => draw(seconds, showSpans), DRAW_MS);
  for (; !finished; await pause(POLL_MS)) {
    const progress = await (await ask(`demo/progress/${events.length}`, key)).json();
    events.push(...progress.events);
    finished = progress.finished;
    player.recorded = progress.seconds;
    byId("demo").hidden = false;
  }
}

function wireControls() {
  const seek = (position) => {
    following = false;
    player.seek(position);
  };
  byId("play").addEventListener("click", () => {
    player.playing = !player.playing;
    seek(following || player.position >= player.recorded ? 0 : player.position);
  });
  byId("position").addEventListener("input", ({ target }) => seek(target.valueAsNumber));
  byId("versions").addEventListener("change", ({ target }) => {
    player.version = target.value;
    player.seek();
  });
}

function draw(seconds, showSpans) {
  player.tick();
  if (following) player.position = player.recorded;
  const position = Math.min(player.position, seconds);
  const state = newState();
  events.filter(({ at }) => at <= player.position).forEach(({ name, data }) => apply(state, name, data));
  showPanel(state, following && !finished ? "live" : "replay");

  const spans = dataOf("span");
  const since = dataOf("mask").at(-1)?.since;
  if (Number.isFinite(since) && spans.at(-1)?.start !== since) spans.push({ start: since, end: player.recorded });
  const masked = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  showSpans(spans);
  setText(byId("summary"), `Masked: ${counted(spans.length, "span")}, ${masked.toFixed(1)} s in all`);
  setLook(byId("stage"), finished ? null : { text: "Call in progress", tone: "good", icon: "voice" });
  setText(byId("play"), player.playing ? "Pause" : "Play");
  byId("play").dataset.icon = player.playing ? "pause" : "play";
  setText(byId("clock"), `${clock(position)} / ${clock(seconds)}`);
  byId("position").value = position;
  byId("position").setAttribute("aria-valuetext", clock(position));
  byId("timeline").dataset.version = player.version;
  byId("timeline").style.setProperty("--position", percent(position, seconds));
  byId("timeline").style.setProperty("--recorded", percent(player.recorded, seconds));
}

function dataOf(kind) {
  return events.filter(({ name }) => name === kind).map(({ data }) => data);
}

function drawWaveform(lane, peaks) {
  const loudest = Math.max(1, ...peaks);
  for (const peak of peaks) lane.appendChild(el("i")).style.height = percent(peak, loudest);
}

function percent(part, whole) {
  return `${Math.min(100, (100 * part) / whole)}%`;
}
