import { el, keyedList } from "./dom.js";
import { capitalised } from "./wording.js";

const MASK = "•••";
/** A reader who has scrolled further back than this is left there. */
const NEAR_END_PX = 40;

/** The conversation. Returns a function that shows its lines. */
export function conversation(log) {
  const show = keyedList(log, (line) => line, ({ side, words }) => {
    const parts = words.flatMap((word) => [word === MASK ? masked() : word.replace(/^i\b/, "I"), " "]);
    const speaker = el("span", { class: "speaker" }, capitalised(side));
    return { element: el("p", { "data-side": side }, speaker, " ", el("span", { class: "words" }, ...parts)) };
  });
  let following = true;
  const keepUp = () => following && log.scrollTo(0, log.scrollHeight);
  log.addEventListener("scroll", () => {
    following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
  });
  new ResizeObserver(keepUp).observe(log);
  return (lines) => {
    show(lines);
    keepUp();
  };
}

const masked = () => el("span", { class: "masked", role: "img", "aria-label": "masked" }, MASK);
