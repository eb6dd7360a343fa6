import { ask, callPath } from "./api.js";
import { el, keyedList, setLook, setText } from "./dom.js";
import { shownValues } from "./state.js";
import { conversation } from "./talk.js";
import { valueList } from "./values.js";
import { STAGES, TRANSACTIONS, maskLook, shortName, typeName } from "./wording.js";

/** These stand in for the mask's state whenever the screen cannot vouch for it. */
const LINKS = {
  connecting: { text: "Connecting", reason: "One moment", tone: "plain", icon: "clock" },
  lost: { text: "Reconnecting", reason: "This screen will catch up", tone: "warn", icon: "again" },
  ended: { text: "The call has ended", reason: "You can close this screen", tone: "plain", icon: "tick" },
  expired: { text: "This link has expired", reason: "Open the call again from your CRM", tone: "bad", icon: "clock" },
  refused: { text: "This link is not valid", reason: "Open the call again from your CRM", tone: "bad", icon: "cross" },
};
const MARGIN_PX = 12;
const FAILURE = { text: "That did not reach Redactor. Try again.", tone: "bad", icon: "alert" };

/**
 * Draws the agent's screen in `root`. Returns `show(state, link)`, where the link is "live", "replay" (with the buttons
 * off) or one of LINKS.
 */
export function agentPanel(root, callId, token) {
  const headline = el("h1");
  const reason = el("p");
  const maskButton = el("button", { class: "hand", role: "switch", "aria-checked": false }, "Mask all");
  const status = el("header", { class: "status" }, el("div", {}, headline, reason), maskButton);
  const failure = el("p", { class: "banner", role: "alert", hidden: "" });
  const values = el("ul", { class: "values", "aria-label": "Details" });
  const transaction = el("p", { class: "banner transaction", hidden: "" });
  const types = el("div", { class: "types", role: "group", "aria-label": "What the caller gives next" });
  // The buttons come first, so that they stay under the pointer as values appear.
  const next = el("div", { class: "next" }, el("h2", {}, "Take next"), types);
  const details = el("fieldset", {}, next, failure, el("h2", {}, "Details"), values, transaction);
  // The agent is listening to the call, so only outcomes are announced: not the talk, and not each beep.
  const log = el("div", { class: "log", role: "log", "aria-live": "off", "aria-label": "Conversation", tabindex: 0 });
  const talk = el("section", { class: "talk" }, el("h2", {}, "Conversation"), log);
  const news = el("div", { class: "unseen", "aria-live": "polite" });
  const body = el("div", { class: "body" }, details, talk);
  root.classList.add("panel");
  root.append(status, body, news);

  async function send(action, fields) {
    setLook(failure, null);
    await ask(callPath(callId, action), token, { body: fields }).catch(() => setLook(failure, FAILURE));
  }
  const expect = (type) => send("expect", { type });
  maskButton.addEventListener("click", () => send("mask", { on: maskButton.getAttribute("aria-checked") !== "true" }));

  const showValues = valueList(values, expect);
  const showLines = conversation(log);
  const showNews = keyedList(news, (text) => text, (text) => ({ element: el("p", {}, text) }));
  const showTypes = keyedList(types, ({ type }) => type, ({ type }) => {
    const element = el("button", { "data-type": type, "aria-label": typeName(type) }, shortName(type));
    element.addEventListener("click", () => expect(type));
    return { element, update: ({ open }) => element.setAttribute("aria-current", open) };
  });

  let revealed;
  /** In a short frame, scrolls once to what is new. scrollIntoView would move the CRM's page too. */
  function reveal(element) {
    for (const box of element && element !== revealed ? [details, body] : []) {
      box.scrollTop += Math.max(0, element.getBoundingClientRect().bottom + MARGIN_PX - box.getBoundingClientRect().bottom);
    }
    revealed = element;
  }

  return (state, link) => {
    const look = LINKS[link] ?? maskLook(state.mask);
    const shown = shownValues(link === "ended" ? { ...state, progress: { type: null, digits: 0 } } : state);
    const result = TRANSACTIONS[state.transaction];
    root.dataset.link = link;
    Object.assign(status.dataset, { tone: look.tone, icon: look.icon });
    setText(headline, look.text);
    setText(reason, look.reason);
    maskButton.hidden = link in LINKS;
    maskButton.disabled = details.disabled = link !== "live";
    maskButton.setAttribute("aria-checked", Boolean(state.mask.by_screen));
    body.hidden = state.types.length === 0;
    showValues(shown);
    setLook(transaction, result);
    showTypes(state.types.map((type) => ({ type, open: shown.some((value) => value.open && value.type === type) })));
    showLines(state.lines);
    reveal(values.querySelector(".open") ?? (result && transaction));
    const outcomes = shown.filter((value) => value.status).map(outcome);
    showNews([...outcomes, result?.text, LINKS[link]?.text].filter(Boolean));
  };
}

const outcome = (value) => `${typeName(value.type)}: ${STAGES[value.stage].text}`;
