import { ask, callPath, pause } from "./api.js";
import { byId, el, keyedList, pageSettings, setLook, setText } from "./dom.js";
import { shownValues } from "./state.js";
import { STAGES, TRANSACTIONS, clock, counted, maskLook, typeName } from "./wording.js";

const REFRESH_MS = 1000;
const UNREACHABLE = { text: "The node does not answer. Trying again.", tone: "warn", icon: "alert" };
const NO_KEY = "This node has no key, so nobody can sign in. Start it with REDACTOR_OPERATOR_KEY set.";

const hasNoKey = (reason) => reason.includes("started without");
const theme = pageSettings().get("theme") ?? "";
const showCalls = keyedList(byId("calls"), (call) => call.call_id, callRow);
let frame;
/** It stays in memory, so nothing is left behind in the browser. */
let key;

byId("sign-in").addEventListener("submit", async (event) => {
  event.preventDefault();
  key = byId("key").value.trim();
  byId("key").value = "";
  const submit = event.target.querySelector("button");
  submit.disabled = true;
  const refusal = await refreshUntilRefused();
  submit.disabled = false;
  closeScreen();
  showBoard(false);
  setText(byId("refusal"), refusal);
  byId("key").focus();
});
byId("close").addEventListener("click", closeScreen);
// Say at once if no key could work.
ask("calls", "").catch(({ message }) => hasNoKey(message) && setText(byId("refusal"), NO_KEY));

/** Resolves with what to tell the user. */
async function refreshUntilRefused() {
  for (; ; await pause(REFRESH_MS)) {
    try {
      const { calls } = await (await ask("calls", key)).json();
      showBoard(true);
      showCalls(calls);
      setText(byId("count"), counted(calls.length, "call"));
      setLook(byId("trouble"), null);
      byId("none").hidden = calls.length > 0;
    } catch ({ status, message }) {
      if (status === 401) return hasNoKey(message) ? NO_KEY : "That is not this node's key.";
      if (byId("board").hidden) return "The node does not answer.";
      setLook(byId("trouble"), UNREACHABLE);
    }
  }
}

function showBoard(shown) {
  byId("sign-in").hidden = shown;
  byId("board").hidden = byId("count").hidden = !shown;
}

function callRow({ call_id: callId }) {
  const metadata = el("small");
  const length = el("td", { class: "length" });
  const mask = el("span", { class: "badge" });
  const details = el("div", { class: "details" });
  const open = el("button", { "aria-label": `Open screen of ${callId}` }, "Open screen");
  open.addEventListener("click", () => openScreen(callId).catch(console.warn));
  const name = el("th", { scope: "row" }, el("bdi", {}, callId), metadata);
  const element = el("tr", {}, name, length, el("td", {}, mask), el("td", {}, details), el("td", {}, open));
  const showDetails = keyedList(details, (look) => JSON.stringify(look), (look) => {
    const badge = el("span", { class: "badge" });
    setLook(badge, look);
    return { element: badge };
  });

  function update(call) {
    const look = maskLook(call.mask);
    setText(metadata, call.metadata);
    setText(length, clock(call.seconds));
    setLook(mask, { ...look, text: look.brief });
    showDetails([...shownValues(call).map(valueLook), TRANSACTIONS[call.transaction]].filter(Boolean));
  }
  return { element, update };
}

function valueLook({ type, stage, brand, last_four: ending }) {
  const name = ending ? `${brand ?? "Card"} ${ending}` : typeName(type);
  return { ...STAGES[stage], text: stage === "ok" ? name : `${name}: ${STAGES[stage].text.toLowerCase()}` };
}

async function openScreen(call) {
  const { token } = await (await ask(callPath(call, "tokens"), key, { body: {} })).json();
  closeScreen();
  frame = el("iframe", { title: "The agent's screen", src: `screen#${new URLSearchParams({ call, token, theme })}` });
  setText(byId("watched-name"), call);
  byId("watched").append(frame);
  byId("watched").hidden = false;
  byId("close").focus();
}

function closeScreen() {
  frame?.remove();
  byId("watched").hidden = true;
}
