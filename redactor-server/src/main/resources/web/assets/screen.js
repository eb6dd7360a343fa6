import { follow } from "./api.js";
import { byId, pageSettings } from "./dom.js";
import { agentPanel } from "./panel.js";
import { apply, newState } from "./state.js";

const settings = pageSettings();
const callId = settings.get("call");
const token = settings.get("token");
const show = agentPanel(byId("panel"), callId, token);
const state = newState();
let link;

function setLink(next) {
  link = next;
  show(state, link);
}

setLink("connecting");
const onEvent = (name, data) => show(apply(state, name, data), link);
setLink(callId && token ? await follow(callId, token, onEvent, setLink) : "refused");
